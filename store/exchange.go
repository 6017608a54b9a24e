package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"extrema/internal/study"
)

// An exchange stores an annotator's answer, leases them their next task, or does both.
type exchange struct {
	// session is a copy, since whoever asked may stop waiting.
	session AnnotatorSession
	// answered is the task with its answer, or nil. A surplus answer found no place.
	answered *study.Task
	surplus  bool
	// wanted is the purpose of the task to lease, or empty for none.
	wanted study.Purpose

	// current says that the annotator is as the session has them. Otherwise the exchange does nothing.
	current, mayClaim bool
	// next is the task that was leased, if any, and bookmark their place in the queue after it.
	next     *study.Task
	bookmark queuePlace
}

// offer makes a tuple the next task, with its items in the order given.
func (e *exchange) offer(tuple int32, shown []int32) {
	e.next = &study.Task{Annotator: e.session.Annotator.ID, Number: e.session.last.Number + 1, Tuple: tuple, Purpose: e.wanted, Shown: shown}
}

// commitAlone is safe whatever became of the exchange's group, since it is no longer current if that
// committed. It waits for a locked annotator without a connection, which others may need.
func (s *Store) commitAlone(ctx context.Context, e *exchange) error {
	const lockNotAvailable, firstPause, longestPause = "55P03", 5 * time.Millisecond, 500 * time.Millisecond
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		err := s.commitTogether(ctx, []*exchange{e})
		if RefusalIn(err).Code != lockNotAvailable {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pause):
		}
	}
}

// impatient fails rather than wait for a lock, so that it neither deadlocks nor lets one annotator
// hold up the others. Its own locks go if its server freezes or is cut off.
var impatient = pgx.TxOptions{BeginQuery: `BEGIN; SET LOCAL lock_timeout = '200ms'; SET LOCAL idle_in_transaction_session_timeout = '10s'`}

// commitTogether locks and reads, decides who gets which tuple, and writes. Each statement
// serves the whole group, since starting one costs Postgres more than several rows do.
func (s *Store) commitTogether(ctx context.Context, group []*exchange) error {
	return pgx.BeginTxFunc(ctx, s.work, impatient, func(tx pgx.Tx) error {
		var reads pgx.Batch
		lockAnnotators(&reads, group)
		workIn := map[int64][]*exchange{}
		for _, e := range group {
			e.current, e.mayClaim, e.next, e.bookmark = false, false, nil, e.session.bookmark // An earlier try may have been rolled back.
			if e.wanted == study.Work {
				workIn[e.session.Study.ID] = append(workIn[e.session.Study.ID], e)
			} else if e.wanted != "" {
				findGold(&reads, e)
			}
		}
		for _, claims := range workIn {
			s.supplyOf(claims[0].session.Study).findWork(&reads, claims)
		}
		if err := tx.SendBatch(ctx, &reads).Close(); err != nil {
			return err
		}
		return s.writeExchanges(ctx, tx, group)
	})
}

// lockAnnotators finds out which exchanges are current. Of two for one annotator, only the first can be.
func lockAnnotators(reads *pgx.Batch, group []*exchange) {
	studies, annotators := make([]int64, len(group)), make([]int32, len(group))
	for i, e := range group {
		studies[i], annotators[i] = e.session.Study.ID, e.session.Annotator.ID
	}
	reads.Queue(`
		SELECT place - 1, last_task, lease_ends IS NOT NULL, `+takesPlaces+` AND NOT completed
		FROM unnest($1::bigint[], $2::integer[]) WITH ORDINALITY AS member (study, id, place),
		LATERAL (SELECT * FROM annotators WHERE study = member.study AND id = member.id FOR NO KEY UPDATE NOWAIT) a`,
		studies, annotators).Query(func(rows pgx.Rows) error {
		var place int
		var last int32
		var leased, eligible bool
		served := make(map[[2]int64]bool, len(group))
		_, err := pgx.ForEachRow(rows, []any{&place, &last, &leased, &eligible}, func() error {
			e, who := group[place], [2]int64{studies[place], int64(annotators[place])}
			if !served[who] && last == e.session.last.Number && leased == (e.answered != nil) {
				e.current, e.mayClaim, served[who] = true, eligible, true
			}
			return nil
		})
		return err
	})
}
