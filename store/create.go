package store

import (
	"cmp"
	"context"
	"crypto/rand"

	"github.com/jackc/pgx/v5"

	"extrema/internal/design"
	"extrema/internal/importer/media"
	"extrema/internal/study"
)

// CreateStudy checks a new study, draws its tuples and stores it all, with the
// account as its owner. It sets the study's ID and Link.
func (s *Store) CreateStudy(ctx context.Context, owner int64, st *study.Study, list study.ItemList, files ...media.File) error {
	return s.create(ctx, owner, study.NewLedger(st, list), design.PlanStudy, files, nil)
}

// CreateFromTuples is CreateStudy with the researcher's own tuples, of indexes into the list.
func (s *Store) CreateFromTuples(ctx context.Context, owner int64, st *study.Study, list study.ItemList, tuples [][]int32, files ...media.File) error {
	return s.create(ctx, owner, study.NewLedger(st, list), func(l *study.Ledger) (study.Plan, error) { return l.PlanOwnTuples(tuples) }, files, nil)
}

// manyTuples are enough for the checks of their keys to be a wait.
const manyTuples = 10_000

// create stores a study as decide plans it, with its files and whatever more adds, all or nothing.
func (s *Store) create(ctx context.Context, owner int64, l *study.Ledger,
	decide func(*study.Ledger) (study.Plan, error), files []media.File, more func(pgx.Tx) error,
) error {
	plan, err := decide(l)
	if err != nil {
		return err
	}
	st := l.Study
	st.Link = rand.Text()
	return pgx.BeginFunc(ctx, s.db, func(tx pgx.Tx) error {
		err := tx.QueryRow(ctx, `
			WITH created AS (
				INSERT INTO studies (name, kind, state, link, design, dimensions, settings, item_columns)
				VALUES ($1, $2, $3, $4, $5, $6, $7, coalesce($8::text[], '{}')) RETURNING id)
			INSERT INTO members SELECT id, $9, 'owner' FROM created RETURNING study`,
			st.Name, st.Kind, st.State, st.Link, st.Design, st.Dimensions, st.Settings, st.ItemColumns, owner,
		).Scan(&st.ID)
		if err != nil {
			return err
		}
		if len(plan.Tuples) >= manyTuples { // Nobody else can see the study yet, so none of its keys can go missing.
			if _, err := tx.Exec(ctx, skipKeyChecks); err != nil {
				return err
			}
		}
		if err := cmp.Or(keepConsentText(ctx, tx, st), insertMedia(ctx, tx, st, files), writePlan(ctx, tx, l, plan)); err != nil || more == nil {
			return err
		}
		return more(tx)
	})
}

// SaveStudy stores what may change about a study.
func SaveStudy(ctx context.Context, tx pgx.Tx, st *study.Study) error {
	return cmp.Or(keepConsentText(ctx, tx, st), exec(ctx, tx, `
		UPDATE studies SET name = $2, state = $3, design = $4, dimensions = $5, settings = $6, item_columns = $7 WHERE id = $1`,
		st.ID, st.Name, st.State, st.Design, st.Dimensions, st.Settings, st.ItemColumns))
}

// keepConsentText keeps every version of the text, so that each consent can be
// traced to the words that were agreed to.
func keepConsentText(ctx context.Context, tx pgx.Tx, st *study.Study) error {
	return exec(ctx, tx, `INSERT INTO consent_texts SELECT $1, $2, $3::text WHERE $3 <> '' ON CONFLICT DO NOTHING`,
		st.ID, st.Settings.ConsentVersion(), st.Settings.Consent)
}
