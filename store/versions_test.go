package store_test

import (
	"fmt"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"extrema/internal/study"
	"extrema/internal/testkit/storetest"
)

const surveyScreens = 4

func surveyOf(respondents int) func(*study.Study) {
	return func(st *study.Study) {
		st.Design.Kind, st.Design.Respondents, st.Design.Screens = study.Survey, respondents, surveyScreens
	}
}

func respondentsOf(t *testing.T, db *storetest.DB, st *study.Study) study.Respondents {
	progress, err := db.Progress(t.Context(), db.Ledger(st).Study)
	require.NoError(t, err)
	assert.Equal(t, statuses(db.Ledger(st))[study.Counted], progress.Done)
	return *progress.Respondents
}

// answersVersion has the person work through, and checks that they got that version as it was drawn.
func (p person) answersVersion(version int) {
	p.t.Helper()
	screens, err := p.db.Tuples(p.t.Context(), p.session().Study.ID, study.Work)
	require.NoError(p.t, err)
	tasks, turn := p.workThrough()
	require.Len(p.t, tasks, surveyScreens)
	for i, task := range tasks {
		assert.Equal(p.t, screens[(version-1)*surveyScreens+i].Items, task.Shown)
	}
	assert.Equal(p.t, study.Finished, turn.Outcome)
}

func TestADropoutsVersionGoesWholeToSomeoneElse(t *testing.T) {
	t.Parallel()
	db := storetest.New(t)
	st := db.NewStudy(8, surveyOf(2))
	all := people(t, db, st, "dropout", "visitor", "second", "third", "fourth")
	dropout, visitor := all[0], all[1]
	dropout.simulate(2)
	require.NotNil(t, visitor.next().Task)
	assert.Equal(t, study.Turn{}, all[2].next(), "both places are held")
	assert.Equal(t, study.Respondents{Answering: 2}, respondentsOf(t, db, st))

	db.AgeLeases()
	require.NoError(t, db.ExpireLeases(t.Context()))
	all[2].answersVersion(1)
	all[3].answersVersion(2)
	assert.Equal(t, study.StudyFull, all[4].next().Outcome)
	assert.Equal(t, study.StudyFull, visitor.next().Outcome, "they had answered nothing")
	assert.Equal(t, study.Respondents{Finished: 2, DroppedOut: 1}, respondentsOf(t, db, st))
	assert.Equal(t, map[study.Status]int{study.Counted: 8, study.Unfinished: 2}, statuses(db.Ledger(st)))

	rest, turn := dropout.workThrough()
	assert.Len(t, rest, 2)
	assert.Equal(t, study.Finished, turn.Outcome)
	assert.Equal(t, study.Respondents{Finished: 3}, respondentsOf(t, db, st))
}

func TestAVisitorWhoLeftAtTheFirstScreenYieldsTheirPlace(t *testing.T) {
	t.Parallel()
	db := storetest.New(t)
	st := db.NewStudy(8, surveyOf(3))
	all := people(t, db, st, "slow", "reader", "visitor", "replacement", "late")
	all[0].simulate(1)
	require.NotNil(t, all[1].next().Task)
	require.NotNil(t, all[2].next().Task)
	db.Count(`UPDATE tasks SET leased_at = leased_at - interval '61 seconds' RETURNING number`)
	require.NoError(t, db.NoteReading(t.Context(), all[1].session()))

	all[3].answersVersion(3)
	assert.Equal(t, study.Turn{}, all[4].next(), "the other two keep theirs")
	assert.Equal(t, study.Turn{}, all[2].next())
	assert.Equal(t, study.Respondents{Finished: 1, Answering: 2}, respondentsOf(t, db, st))
}

func TestACrowdGetsNoMorePlacesThanASurveyHas(t *testing.T) {
	t.Parallel()
	db := storetest.New(t)
	st := db.NewStudy(8, surveyOf(5))
	var crowd sync.WaitGroup
	for i := range 12 {
		p := people(t, db, st, fmt.Sprint("person ", i))[0]
		crowd.Go(func() { p.workThrough() })
	}
	crowd.Wait()
	assert.Equal(t, study.Respondents{Finished: 5}, respondentsOf(t, db, st))
	assert.Equal(t, 5, db.Count(`SELECT count(DISTINCT version) FROM annotators WHERE completed`))
}

func TestExclusionErasureAndMoreRespondentsOpenPlaces(t *testing.T) {
	t.Parallel()
	db, ctx := storetest.New(t), t.Context()
	st := db.NewStudy(8, surveyOf(2))
	all := people(t, db, st, "a", "b", "c", "d", "e", "f")
	all[0].answersVersion(1)
	all[1].answersVersion(2)
	require.NoError(t, db.SetExcluded(ctx, st.ID, all[1].session().Annotator.ID, true))
	all[2].answersVersion(2)
	require.NoError(t, db.Erase(ctx, st.ID, all[0].session().Annotator.ID))
	all[3].answersVersion(1)
	for _, respondents := range []int{4, 1, 3} {
		require.NoError(t, update(t, db, st, func(st *study.Study) { st.Design.Respondents = respondents }))
	}
	assert.Equal(t, 4*surveyScreens, db.Count(`SELECT count(*) FROM tuples`))
	all[4].answersVersion(3)
	assert.Equal(t, study.StudyFull, all[5].next().Outcome)
	require.NoError(t, db.SetExcluded(ctx, st.ID, all[1].session().Annotator.ID, false))
	assert.Equal(t, study.Respondents{Finished: 4}, respondentsOf(t, db, st))
}

func TestAnOpenSurveyRefusesWhatWouldUnbalanceIt(t *testing.T) {
	t.Parallel()
	db := storetest.New(t)
	st := db.NewStudy(8, surveyOf(2))
	assert.ErrorContains(t, db.AddItems(t.Context(), st.ID, storetest.Items(9), nil), "its items are settled")
	assert.ErrorContains(t, db.SetWithdrawn(t.Context(), st.ID, 0, true), "its items are settled")
	assert.ErrorContains(t, update(t, db, st, func(st *study.Study) { st.Design.Screens++ }), "its screens are settled")
	assert.ErrorContains(t, update(t, db, st, func(st *study.Study) { st.Settings.Quota = 3 }), "takes no quota")
	assert.ErrorContains(t, update(t, db, st, func(st *study.Study) { st.Settings.Goal.Stop = true }), "enough respondents")
}

func TestARespondentWhoSkipsHalfDoesNotCount(t *testing.T) {
	t.Parallel()
	db := storetest.New(t)
	st := db.NewStudy(8, surveyOf(1))
	all := people(t, db, st, "two skips", "one skip")
	for i, p := range all {
		p.simulate(2 + i)
		for task := p.next().Task; task != nil; task = p.next().Task {
			require.NoError(t, db.ReportProblem(t.Context(), p.session(), task.Number, 0, "Broken."))
			_, err := db.Skip(t.Context(), p.session(), task.Number)
			require.NoError(t, err)
		}
	}
	assert.Equal(t, map[study.Status]int{study.Counted: 3, study.Unfinished: 2}, statuses(db.Ledger(st)))
	assert.Equal(t, study.Respondents{Finished: 1, DroppedOut: 1}, respondentsOf(t, db, st))
}

func TestTestsComeOnTopOfTheScreens(t *testing.T) {
	t.Parallel()
	db := storetest.New(t)
	st := db.NewStudy(8, surveyOf(6), func(st *study.Study) { st.Settings.Quality.TestEvery = 3 })
	addGold(t, db, st, study.Practice, 1)
	addGold(t, db, st, study.Test, 3)
	for _, p := range people(t, db, st, "a", "b", "c", "d", "e", "f") {
		before := p.session()
		p.simulate(100)
		after := p.session().Annotator
		assert.Equal(t, before.Study.TasksOf(&before.Annotator), after.Answered, "the progress bar's total")
		assert.Equal(t, surveyScreens, after.Answered-after.Tested)
		assert.GreaterOrEqual(t, after.Tested, before.Study.TestsPerPerson())
	}
	assert.Equal(t, study.Respondents{Finished: 6}, respondentsOf(t, db, st))
}

func TestTheLastScreenCountsWhenItComesLateToAClosedSurvey(t *testing.T) {
	t.Parallel()
	db := storetest.New(t)
	st := db.NewStudy(8, surveyOf(1))
	p := people(t, db, st, "slow")[0]
	p.simulate(surveyScreens - 1)
	last := p.next().Task
	db.AgeLeases()
	require.NoError(t, db.ExpireLeases(t.Context()))
	require.NoError(t, update(t, db, st, func(st *study.Study) { st.State = study.Closed }))
	assert.Equal(t, study.Finished, p.answer(last, firstAndLast).Outcome)
	assert.Equal(t, study.Respondents{Finished: 1}, respondentsOf(t, db, st))
}

func TestClosingLetsThoseAtWorkFinish(t *testing.T) {
	t.Parallel()
	db := storetest.New(t)
	st := db.NewStudy(8, surveyOf(9))
	all := people(t, db, st, "dropout", "halfway", "on the first screen", "newcomer")
	all[0].simulate(2)
	db.AgeLeases()
	require.NoError(t, db.ExpireLeases(t.Context()))
	all[1].simulate(2)
	require.NotNil(t, all[2].next().Task)
	require.NoError(t, update(t, db, st, func(st *study.Study) { st.State = study.Closed }))
	for i, screens := range []int{0, 2, surveyScreens, 0} {
		tasks, turn := all[i].workThrough()
		assert.Len(t, tasks, screens, i)
		assert.Equal(t, []study.Outcome{study.Finished, study.StudyFull}[i/3], turn.Outcome, i)
	}
	assert.Equal(t, study.Respondents{Finished: 2, DroppedOut: 1}, respondentsOf(t, db, st))
}

func TestTheAnchorAsksOnceAboutTheItemsThatWereSeen(t *testing.T) {
	t.Parallel()
	db, ctx := storetest.New(t), t.Context()
	st := db.NewStudy(20, surveyOf(4), func(st *study.Study) { st.Design.Anchor = true })
	all := people(t, db, st, "some", "none", "left before it")
	for _, p := range all {
		p.workThrough()
	}
	offered, err := db.AnchorItems(ctx, all[0].session())
	require.NoError(t, err)
	require.Len(t, offered, 13)
	assert.Equal(t, study.Invalid, study.CodeOf(db.SaveAnchor(ctx, all[0].session(), []int{1, 14})))
	require.NoError(t, db.SaveAnchor(ctx, all[0].session(), []int{13, 2, 2}))
	require.NoError(t, db.SaveAnchor(ctx, all[0].session(), []int{1}))
	require.NoError(t, db.SaveAnchor(ctx, all[1].session(), nil))

	data := db.Ledger(st).Dataset(0)
	var matter []string
	for _, answer := range data.AnchorAnswers {
		if answer.Matters {
			matter = append(matter, data.Annotators[answer.Annotator]+": "+data.Items[answer.Item].Text)
		}
	}
	assert.Len(t, data.AnchorAnswers, 2*13)
	assert.ElementsMatch(t, []string{"some: " + offered[1].Text, "some: " + offered[12].Text}, matter)
}

func TestASurveyOfManyVersionsLeavesKeysChecked(t *testing.T) {
	t.Parallel()
	db := storetest.New(t)
	st := db.NewStudy(8, surveyOf(2500))
	assert.Equal(t, 2500*surveyScreens, db.Count(`SELECT count(*) FROM tuples`))
	people(t, db, st, "first")[0].answersVersion(1)
	require.NoError(t, db.DeleteStudy(t.Context(), st.ID))
	assert.Zero(t, db.Count(`SELECT count(*) FROM tuples`), "the delete cascades")
}
