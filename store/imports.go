package store

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"extrema/internal/study"
)

// Import stores a study that was collected elsewhere, all or nothing, with the
// account as its owner. source is the hash of its files, or nil.
func (s *Store) Import(ctx context.Context, owner int64, c *study.Collection, source []byte) error {
	asCollected := func(l *study.Ledger) (study.Plan, error) {
		return study.Plan{NewItems: len(l.Items), Tuples: c.Tuples}, l.Study.Validate()
	}
	return s.create(ctx, owner, study.NewLedger(c.Study, c.List), asCollected, nil, func(tx pgx.Tx) error {
		return cmp.Or(exec(ctx, tx, `UPDATE studies SET source_hash = $2 WHERE id = $1`, c.Study.ID, source), insertCollected(ctx, tx, c))
	})
}

// insertCollected adds a collection's annotators and their tasks to a study that is new, or whose roster is locked.
func insertCollected(ctx context.Context, tx pgx.Tx, c *study.Collection) error {
	var first int32
	var written uint64
	err := tx.QueryRow(ctx, `SELECT `+nextAnnotatorID+`, pg_current_xact_id() FROM studies WHERE id = $1`, c.Study.ID).Scan(&first, &written)
	return cmp.Or(err, insertImportedAnnotators(ctx, tx, c, first), insertImportedTasks(ctx, tx, c, first, written))
}

func insertImportedAnnotators(ctx context.Context, tx pgx.Tx, c *study.Collection, first int32) error {
	answered, versions := make([]int32, len(c.Annotators)), make([]int32, len(c.Annotators))
	for i := range c.Tasks {
		task := &c.Tasks[i]
		answered[task.Annotator]++
		versions[task.Annotator] = c.Tuples[task.Tuple].Version
	}
	return exec(ctx, tx, `
		INSERT INTO annotators (study, id, name, kind, way_in, outcome, last_task, answered, attributes, matters, version, completed)
		SELECT $1, $5::integer + id - 1, name, CASE WHEN name = ANY($6::text[]) THEN 'model' ELSE 'person' END,
			'import', 'finished', answered, answered, nullif(attributes, 'null'), translate($7::jsonb ->> (id - 1)::text, '[]', '{}')::integer[],
			version, version > 0
		FROM unnest($2::text[], $3::integer[], $4::jsonb[], $8::integer[]) WITH ORDINALITY AS a (name, answered, attributes, version, id)`,
		c.Study.ID, c.Annotators, answered, c.Attributes, first, c.Models, c.Matters, versions)
}

// skipKeyChecks spares the rest of a transaction the row-by-row checks of foreign keys,
// which are most of an import's time. A role that may not do so gets fresh plans for
// them, since those from when the tables were small would scan them for every row.
const skipKeyChecks = `
	SELECT set_config('session_replication_role', 'replica', true) WHERE has_parameter_privilege('session_replication_role', 'SET');
	DISCARD PLANS`

// insertImportedTasks refers only to rows that nobody else can delete, as their study is new or locked.
func insertImportedTasks(ctx context.Context, tx pgx.Tx, c *study.Collection, first int32, written uint64) error {
	if _, err := tx.Exec(ctx, skipKeyChecks); err != nil {
		return err
	}
	_, err := tx.CopyFrom(ctx, pgx.Identifier{"tasks"},
		[]string{
			"study", "annotator", "number", "tuple", "repetition", "place_in_file",
			"shown", "best", "worst", "ratings", "written", "leased_at", "answered_at",
		},
		pgx.CopyFromSlice(len(c.Tasks), func(i int) ([]any, error) {
			t := &c.Tasks[i]
			answer := c.Study.Record(t.Answer)
			leased := pgtype.Timestamptz{Time: time.UnixMilli(t.At - int64(t.Millis)), Valid: t.At != 0 && t.Millis != 0}
			answered := pgtype.Timestamptz{Time: time.UnixMilli(t.At), Valid: t.At != 0}
			return []any{
				c.Study.ID, first + t.Annotator, t.Number, c.Tuples[t.Tuple].ID, t.Repetition, int32(i),
				pgtype.FlatArray[int32](t.Shown), pgtype.FlatArray[int16](answer.Best), pgtype.FlatArray[int16](answer.Worst),
				pgtype.FlatArray[float64](answer.Ratings), written, leased, answered,
			}, nil
		}))
	return err
}

// ImportedFrom returns the account's latest study that came from files with the
// given hash, or nil if it is on none.
func (s *Store) ImportedFrom(ctx context.Context, account int64, source []byte) (*study.Study, error) {
	st, err := s.findStudy(ctx, s.db, `
		SELECT id, revision FROM studies JOIN members ON study = id
		WHERE account = $1 AND source_hash = $2 ORDER BY id DESC LIMIT 1`, account, source)
	if errors.Is(err, errNoSuchStudy) {
		err = nil
	}
	return st, err
}
