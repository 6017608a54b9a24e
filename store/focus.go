package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"extrema/internal/design"
	"extrema/internal/study"
)

// Focus moves a study's free places to the pairs of systems that were unseparated at a revision.
// It does nothing if the study has changed since.
func (s *Store) Focus(ctx context.Context, id, revision int64, unseparated [][2]string) error {
	return s.withStudyLocked(ctx, id, func(tx pgx.Tx) error {
		work, ledger, err := loadTuplesAndItems(ctx, tx, id, study.Work)
		if err != nil || ledger.Study.Revision != revision {
			return err
		}
		plan, err := design.PlanFocus(ledger, work, unseparated)
		if err != nil {
			return err
		}
		return writePlan(ctx, tx, ledger, plan)
	})
}

// setWanted gives tuples the places that $2 has under their ids. They may open behind the bookmarks, hence the new epoch.
const setWanted = `
	WITH epoch AS (UPDATE studies SET queue_epoch = queue_epoch + 1 WHERE id = $1)
	UPDATE tuples SET wanted = greatest(taken, ($2::jsonb ->> id::text)::integer) WHERE study = $1 AND $2::jsonb ? id::text`
