package store_test

import (
	"context"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"extrema/internal/study"
	"extrema/internal/testkit/storetest"
	"extrema/store"
)

// crowdAtWork returns annotators who each hold their first task.
func crowdAtWork(t *testing.T, db *storetest.DB, st *study.Study, size int) []person {
	names := make([]string, size)
	for i := range names {
		names[i] = fmt.Sprint("annotator ", i)
	}
	everyone := people(t, db, st, names...)
	for _, p := range everyone {
		require.NotNil(t, p.next().Task)
	}
	return everyone
}

// separateConnection runs SQL on a connection of its own.
func separateConnection(t *testing.T, db *storetest.DB) func(sql string) {
	conn, err := pgx.Connect(t.Context(), db.URL)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, conn.Close(context.Background())) })
	return func(sql string) {
		_, err := conn.Exec(t.Context(), sql)
		require.NoError(t, err)
	}
}

func TestALockedAnnotatorHoldsUpNobodyElse(t *testing.T) {
	t.Parallel()
	const crowd, locked = 60, 20 // More are locked than there are connections.
	db := storetest.New(t)
	st := db.NewStudy(100)
	everyone, owner := crowdAtWork(t, db, st, crowd), separateConnection(t, db)
	owner(fmt.Sprint(`BEGIN; SELECT FROM annotators WHERE id <= `, locked, ` FOR UPDATE`))

	var held, free errgroup.Group
	for i, p := range everyone {
		senders := &free
		if i < locked {
			senders = &held
		}
		for range 2 { // A double submit, which may fall into one group or two.
			senders.Go(func() error {
				session, err := db.AnnotatorSession(t.Context(), p.token)
				if err != nil {
					return err
				}
				assert.Equal(t, fmt.Sprint("annotator ", i), session.Annotator.Name)
				turn, err := db.Answer(t.Context(), session, 1, firstAndLast)
				if assert.NotNil(t, turn.Task) {
					assert.Equal(t, fmt.Sprint(i+1, "-2"), turn.Task.ID())
					assert.Len(t, turn.Task.Items, 4)
				}
				return err
			})
		}
	}
	require.NoError(t, free.Wait())
	assert.Len(t, db.Ledger(st).Entries[0], crowd-locked)

	owner(`ROLLBACK`)
	require.NoError(t, held.Wait())
	assert.Len(t, db.Ledger(st).Entries[0], crowd)
}

func TestOnlyTheAnnotatorAtFaultFails(t *testing.T) {
	const crowd, faulty = 60, 30
	for name, fault := range map[string]string{
		"a row that cannot be read": fmt.Sprint(`UPDATE annotators SET profile = '7' WHERE id = `, faulty),
		"a commit that is refused": fmt.Sprint(`
			CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE ''refused''; END';
			CREATE CONSTRAINT TRIGGER at_commit AFTER UPDATE ON tasks INITIALLY DEFERRED
			FOR EACH ROW WHEN (new.annotator = `, faulty, `) EXECUTE FUNCTION refuse()`),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			db := storetest.New(t)
			everyone := crowdAtWork(t, db, db.NewStudy(100), crowd)
			separateConnection(t, db)(fault)
			var senders sync.WaitGroup
			for i, p := range everyone {
				senders.Go(func() {
					session, err := db.AnnotatorSession(t.Context(), p.token)
					if err == nil {
						_, err = db.Answer(t.Context(), session, 1, firstAndLast)
					}
					assert.Equal(t, i+1 == faulty, err != nil, "annotator %d: %v", i+1, err)
				})
			}
			senders.Wait()
			assert.Equal(t, crowd-1, db.Count(`SELECT count(written) FROM tasks`))
		})
	}
}

func TestAnAnswerThatIsGivenUpAndSentAgainCountsOnce(t *testing.T) {
	t.Parallel()
	const crowd, tasks = 20, 10
	db := storetest.New(t)
	st := db.NewStudy(100)
	var senders sync.WaitGroup
	for i, p := range crowdAtWork(t, db, st, crowd) {
		senders.Go(func() {
			for number := int32(1); number <= tasks; number++ {
				for _, patience := range []time.Duration{time.Duration(i) * 100 * time.Microsecond, time.Minute} {
					session, err := db.AnnotatorSession(t.Context(), p.token)
					if !assert.NoError(t, err) {
						return
					}
					ctx, cancel := context.WithTimeout(t.Context(), patience)
					_, err = db.Answer(ctx, session, number, firstAndLast)
					cancel()
					assert.True(t, err == nil || patience < time.Minute, "%v", err)
				}
			}
		})
	}
	senders.Wait()
	assert.Len(t, db.Ledger(st).Entries[0], crowd*tasks)
	assert.Equal(t, crowd*tasks, db.Count(`SELECT sum(answered) FROM annotators`))
}

func TestCrowdsInTwoStudiesEachGetEveryTupleOnce(t *testing.T) {
	t.Parallel()
	const crowd = 30
	db := storetest.New(t)
	// One has fewer tuples than a group has members, and one has more.
	var senders sync.WaitGroup
	for _, st := range []*study.Study{db.NewStudy(8, perTuple(crowd)), db.NewStudy(20, perTuple(crowd))} {
		for _, p := range crowdAtWork(t, db, st, crowd) {
			senders.Go(func() {
				tasks, turn := p.workThrough()
				assert.Equal(t, study.Finished, turn.Outcome)
				assert.Len(t, tasks, db.Count(fmt.Sprint(`SELECT count(*) FROM tuples WHERE study = `, st.ID)))
			})
		}
	}
	senders.Wait()
	assert.Zero(t, db.Count(`SELECT count(*) FROM tuples WHERE taken <> wanted`))
}

func TestThoseWhoComeTogetherGetTheLeastJudgedTuples(t *testing.T) {
	t.Parallel()
	const tuples, rounds = 16, 3
	db := storetest.New(t)
	st := db.NewStudy(tuples / 2)
	var sessions []*store.AnnotatorSession
	for i := range tuples * rounds {
		sessions = append(sessions, people(t, db, st, fmt.Sprint("annotator ", i))[0].session())
	}
	var crowd errgroup.Group
	for _, session := range sessions {
		crowd.Go(func() error {
			_, err := db.Next(t.Context(), session)
			return err
		})
	}
	require.NoError(t, crowd.Wait())
	assert.Equal(t, tuples, db.Count(fmt.Sprint(`SELECT count(*) FROM tuples WHERE taken = `, rounds)))
}
