package store_test

import (
	"fmt"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"extrema/internal/study"
	"extrema/internal/testkit/storetest"
	"extrema/store"
)

// ownAnswer differs by annotator, task and dimension, so that a misfiled judgment shows.
func ownAnswer(st *study.Study, annotator, number int32) (answer study.Answer) {
	for dimension := range st.Dimensions {
		n := int(annotator+2*number) + dimension
		answer = append(answer, study.Judgment{Best: n % 4, Worst: (n + 1 + int(number)%3) % 4, Rating: float64(n%9 - 4)})
	}
	return answer
}

// answerOnBoth sends each answer to both servers at once, and returns the tasks that were answered, by number.
func answerOnBoth(t *testing.T, servers [2]*store.Store, token string, count int) (map[int32]*study.Task, error) {
	tasks := map[int32]*study.Task{}
	for task := (*study.Task)(nil); len(tasks) < count; {
		var turns [2]study.Turn
		var senders errgroup.Group
		for i, server := range servers {
			senders.Go(func() error {
				session, err := server.AnnotatorSession(t.Context(), token)
				if err == nil && task == nil {
					turns[i], err = server.Next(t.Context(), session)
				} else if err == nil {
					turns[i], err = server.Answer(t.Context(), session, task.Number, ownAnswer(session.Study, task.Annotator, task.Number))
				}
				return err
			})
		}
		if task != nil {
			tasks[task.Number] = task
		}
		if err := senders.Wait(); err != nil || turns[0].Outcome != "" {
			return tasks, err
		}
		task = turns[0].Task
	}
	return tasks, nil
}

func TestEachJudgmentIsFiledOnceWithWhatWasShown(t *testing.T) {
	const crowd = 10
	for name, edit := range map[string]func(*study.Study){
		"best-worst": perTuple(5),
		"survey":     surveyOf(crowd),
		"ratings": func(st *study.Study) {
			st.Kind, st.Design.JudgmentsPerTuple, st.Dimensions[0].Scale = study.Rated, crowd, study.Scale{Min: -4, Max: 4}
			st.Dimensions = append(st.Dimensions, st.Dimensions[0])
			st.Dimensions[1].Name = "second"
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			db := storetest.New(t)
			st := db.NewStudy(12, edit)
			servers := [2]*store.Store{db.Store, storetest.Open(t, db.URL).Store}
			everyone, owner := crowdAtWork(t, db, st, crowd), separateConnection(t, db)
			answered := make([]map[int32]*study.Task, crowd)
			var working sync.WaitGroup
			for i, p := range everyone {
				working.Go(func() {
					var err error
					answered[i], err = answerOnBoth(t, servers, p.token, surveyScreens)
					assert.NoError(t, err)
				})
			}
			for _, table := range []string{"tasks", "annotators", "tuples"} {
				db.AgeLeases()
				assert.NoError(t, db.ExpireLeases(t.Context()))
				owner(`VACUUM ` + table)
			}
			working.Wait()

			ledger, stored := db.Ledger(st), make([]int, crowd)
			for i, e := range ledger.Entries[0] {
				task := answered[e.Annotator][e.Number]
				require.NotNil(t, task)
				require.Equal(t, task.Shown, e.Shown())
				assert.Equal(t, task.Tuple, e.Tuple)
				for place, item := range task.Shown {
					assert.Equal(t, fmt.Sprint("word ", item), task.Items[place].Text)
				}
				var answer study.Answer
				for _, entries := range ledger.Entries {
					answer = append(answer, study.Judgment{Best: int(entries[i].Best), Worst: int(entries[i].Worst), Rating: entries[i].Rating})
				}
				assert.Equal(t, st.Record(ownAnswer(st, task.Annotator, task.Number)), st.Record(answer))
				stored[e.Annotator]++
			}
			for i, tasks := range answered {
				assert.Len(t, tasks, surveyScreens)
				assert.Equal(t, surveyScreens, stored[i])
				assert.Equal(t, st.HasVersions(), ledger.Annotators[i].Completed)
			}
		})
	}
}

func TestATupleThatWasLockedIsHandedOutInTheEnd(t *testing.T) {
	t.Parallel()
	db := storetest.New(t)
	st := db.NewStudy(8, perTuple(1))
	ann, otherServer := people(t, db, st, "ann")[0], separateConnection(t, db)
	otherServer(`BEGIN; SELECT FROM tuples WHERE id < 2 FOR NO KEY UPDATE`)
	tasks, turn := ann.workThrough()
	assert.Len(t, tasks, 14)
	assert.Equal(t, study.Turn{}, turn, "they wait, and are not sent away")

	otherServer(`ROLLBACK`)
	tasks, turn = ann.workThrough()
	assert.Len(t, tasks, 2)
	assert.Equal(t, study.Finished, turn.Outcome)
}
