package store

import (
	"cmp"
	"context"

	"github.com/jackc/pgx/v5"

	"extrema/internal/study"
)

// countsAsWork is true of the tuples that a study's progress and budget count. A
// dropped one still counts for the judgments that it has.
const countsAsWork = `purpose = 'work' AND NOT shelved AND (NOT dropped OR taken > 0)`

// inDesign leaves out of countsAsWork what made up for an item that is back.
const inDesign = countsAsWork + ` AND (NOT dropped OR makes_up_for IS NULL)`

// workItems selects the items of each tuple in the study $1's design, and formerItems
// those of the tuples that are out of it, and that someone has judged.
const (
	workItems   = `SELECT items FROM tuples WHERE study = $1 AND ` + inDesign + ` ORDER BY id`
	formerItems = `SELECT items FROM tuples WHERE study = $1 AND dropped AND makes_up_for IS NOT NULL AND taken > 0`
)

// dropTuples, followed by a condition, retires some of the study $1's tuples for good.
const dropTuples = `UPDATE tuples SET dropped = true, retired = true WHERE study = $1 AND `

// Tuples lists a study's tuples of the given purposes, in the order of the queue
// at its start. Retired ones are left out.
func (s *Store) Tuples(ctx context.Context, id int64, purposes ...study.Purpose) ([]study.Tuple, error) {
	return loadTuples(ctx, s.db, id, purposes)
}

// TuplesAndItems returns Tuples, and a ledger with only the study and its items, as they were at one moment.
func (s *Store) TuplesAndItems(ctx context.Context, id int64, purposes ...study.Purpose) (tuples []study.Tuple, l *study.Ledger, err error) {
	err = pgx.BeginTxFunc(ctx, s.db, Snapshot, func(tx pgx.Tx) error {
		tuples, l, err = loadTuplesAndItems(ctx, tx, id, purposes...)
		return err
	})
	return tuples, l, err
}

func loadTuplesAndItems(ctx context.Context, tx pgx.Tx, id int64, purposes ...study.Purpose) ([]study.Tuple, *study.Ledger, error) {
	st, err := LoadStudy(ctx, tx, id)
	if err != nil {
		return nil, nil, err
	}
	l, itemsErr := loadItems(ctx, tx, st)
	tuples, err := loadTuples(ctx, tx, id, purposes)
	return tuples, l, cmp.Or(itemsErr, err)
}

func loadTuples(ctx context.Context, db querier, id int64, purposes []study.Purpose) ([]study.Tuple, error) {
	return queryStructs[study.Tuple](ctx, db, `
		SELECT id, items, purpose, answer_key, half, wanted, taken, makes_up_for, version, focused, prompt, category FROM tuples
		WHERE study = $1 AND purpose = ANY ($2) AND NOT retired ORDER BY id`, id, purposes)
}

const nextTupleID = `SELECT coalesce(max(id) + 1, 0) FROM tuples WHERE study = $1`

// insertTuples stores tuples after those that the study has, and sets their IDs.
// One that repeats an item is never handed out.
func insertTuples(ctx context.Context, tx pgx.Tx, id int64, tuples []study.Tuple) error {
	var next int32
	if err := tx.QueryRow(ctx, nextTupleID, id).Scan(&next); err != nil {
		return err
	}
	_, err := tx.CopyFrom(ctx, pgx.Identifier{"tuples"},
		[]string{"study", "id", "items", "purpose", "answer_key", "half", "wanted", "taken", "makes_up_for", "dropped", "retired", "version", "focused", "prompt", "category"},
		pgx.CopyFromSlice(len(tuples), func(i int) ([]any, error) {
			t := &tuples[i]
			t.ID = next + int32(i)
			dropped := t.RepeatsAnItem()
			return []any{id, t.ID, t.Items, string(t.Purpose), t.Key, int16(t.Half), t.Wanted, t.Taken, t.MakesUpFor, dropped, dropped, t.Version, t.Focused, t.Prompt, t.Category}, nil
		}))
	return err
}

// RetireGold stops handing out a test or practice tuple. Its answers stay.
func (s *Store) RetireGold(ctx context.Context, id int64, tuple int32) error {
	return s.changeStudy(ctx, id, func(tx pgx.Tx, _ *study.Study) error {
		return execOne(ctx, tx, study.Errorf(study.NotFound, "The study has no such tuple."),
			dropTuples+`id = $2 AND purpose <> 'work'`, id, tuple)
	})
}
