package store

import (
	"cmp"
	"context"

	"github.com/jackc/pgx/v5"

	"extrema/internal/design"
	"extrema/internal/study"
)

// leasedTuples selects a row for each running lease on the study $1's work: the tuple's id, whether it
// is retired, its holder, when they were last seen, and whether that is a newcomer, who has yet to answer anything.
// LIMIT 1 keeps each LATERAL a look-up by key; see readSessions.
const leasedTuples = `
	SELECT u.id, u.retired, a.id AS holder, greatest(t.leased_at, a.seen_at) AS seen_at, ` + isNewcomer + ` AS newcomer FROM annotators a,
	LATERAL (SELECT tuple, leased_at FROM tasks WHERE study = $1 AND annotator = a.id AND number = a.last_task LIMIT 1) t,
	LATERAL (SELECT id, retired FROM tuples WHERE study = $1 AND id = t.tuple AND ` + countsAsWork + ` LIMIT 1) u
	WHERE a.study = $1 AND a.lease_ends IS NOT NULL`

const isNewcomer = `practised + answered = 0`

// ExpireLeases puts every abandoned task's tuple back in its queue.
func (s *Store) ExpireLeases(ctx context.Context) error {
	ids, err := queryValues[int64](ctx, s.db, `SELECT DISTINCT study FROM annotators WHERE lease_ends <= now()`)
	for _, id := range ids {
		if err := s.expireLeasesOf(ctx, id); err != nil {
			return err
		}
	}
	return err
}

func (s *Store) expireLeasesOf(ctx context.Context, id int64) error {
	return s.withStudyLocked(ctx, id, func(tx pgx.Tx) error { return endLeases(ctx, tx, id, `lease_ends <= now()`) })
}

// endLeases ends the leases of the locked study's annotators who meet a condition.
// It reads their tasks in a second statement, which sees a lease that was made
// while the first waited for its annotator.
func endLeases(ctx context.Context, tx pgx.Tx, id int64, condition string, args ...any) error {
	ended, err := queryValues[int32](ctx, tx, `
		UPDATE annotators SET lease_ends = NULL WHERE study = $1 AND lease_ends IS NOT NULL AND `+condition+`
		RETURNING id`, append([]any{id}, args...)...)
	if err != nil || len(ended) == 0 {
		return err
	}
	return exec(ctx, tx, `
		WITH epoch AS (UPDATE studies SET queue_epoch = queue_epoch + 1 WHERE id = $1)
		UPDATE tuples SET taken = taken - freed.places
		FROM (SELECT t.tuple, count(*) AS places FROM annotators a,
		      LATERAL (SELECT tuple FROM tasks WHERE study = $1 AND annotator = a.id AND number = a.last_task LIMIT 1) t
		      WHERE a.study = $1 AND a.id = ANY ($2) GROUP BY t.tuple) freed
		WHERE study = $1 AND id = freed.tuple AND purpose = 'work'`, id, ended)
}

// NoteReading records that a newcomer still has their first task before them, which keeps it from other newcomers.
func (s *Store) NoteReading(ctx context.Context, session *AnnotatorSession) error {
	return exec(ctx, s.work, `UPDATE annotators SET seen_at = now() WHERE study = $1 AND id = $2 AND `+isNewcomer, session.Study.ID, session.Annotator.ID)
}

// takeOver ends the lease of the newcomer longest unseen, on a tuple which the annotator could have, since
// many visitors start and leave. That newcomer's answer is still stored, if it comes. It returns
// errStale if there was such a lease, and nil if the annotator has to wait.
func (s *Store) takeOver(ctx context.Context, session *AnnotatorSession) error {
	id := session.Study.ID
	var holder int32
	err := s.work.QueryRow(ctx, `
		SELECT holder FROM (`+leasedTuples+`) q
		WHERE newcomer AND NOT retired AND seen_at <= now() - $3::interval AND `+notYetShown+` ORDER BY seen_at LIMIT 1`,
		id, session.Annotator.ID, session.Annotator.Patience()).Scan(&holder)
	if err != nil {
		return orElse(err, nil)
	}
	return s.dropNewcomer(ctx, id, holder)
}

// dropNewcomer ends the holder's lease unless they have answered meanwhile, and returns errStale.
func (s *Store) dropNewcomer(ctx context.Context, id int64, holder int32) error {
	return cmp.Or(s.withStudyLocked(ctx, id, func(tx pgx.Tx) error {
		return endLeases(ctx, tx, id, `id = $2 AND `+isNewcomer, holder)
	}), errStale)
}

// crowded reports whether a newcomer would get one tuple too many composed ahead of the answers.
func (s *Store) crowded(ctx context.Context, session *AnnotatorSession) (crowded bool, err error) {
	if st := session.Study; session.Annotator.IsNewcomer() && design.ComposesOnDemand(st) && st.NextPurpose(&session.Annotator) == study.Work {
		// The first count nearly always settles it, and spares two look-ups for every lease.
		err = s.work.QueryRow(ctx, `
			SELECT (SELECT count(*) FROM annotators WHERE study = $1 AND lease_ends IS NOT NULL AND `+isNewcomer+`) >= $2
			   AND (SELECT count(*) FROM (`+leasedTuples+`) q WHERE newcomer) >= $2`,
			st.ID, design.FirstTaskLimit(st.Design.Budget)).Scan(&crowded)
	}
	return crowded, err
}

// renew gives someone who comes back after their lease ended the same task again,
// unless others have filled its tuple. It returns errStale if it did.
func (s *Store) renew(ctx context.Context, session *AnnotatorSession) error {
	if session.last.Number == 0 || session.last.Answer != nil || session.last.Skipped {
		return nil
	}
	st, renewed := session.Study, false
	err := pgx.BeginFunc(ctx, s.work, func(tx pgx.Tx) error {
		err := execOne(ctx, tx, errStale, `
			SELECT FROM annotators WHERE study = $1 AND id = $2 AND last_task = $3 AND lease_ends IS NULL
			AND `+takesPlaces+` AND practised + answered = $4 FOR NO KEY UPDATE`,
			st.ID, session.Annotator.ID, session.last.Number, session.Annotator.Practised+session.Annotator.Answered)
		if err != nil {
			return err
		}
		err = tx.QueryRow(ctx, `
			SELECT NOT retired AND NOT skipped FROM tasks t, LATERAL (SELECT retired FROM tuples WHERE study = $1 AND id = t.tuple LIMIT 1) u
			WHERE study = $1 AND annotator = $2 AND number = $3`, st.ID, session.Annotator.ID, session.last.Number).Scan(&renewed)
		if err == nil && renewed && session.last.Purpose == study.Work {
			renewed, err = takePlace(ctx, tx, st.ID, session.last.Tuple)
		}
		if err != nil || !renewed {
			return err
		}
		return exec(ctx, tx, `
			WITH task AS (UPDATE tasks SET leased_at = now() WHERE study = $1 AND annotator = $2 AND number = $3)
			UPDATE annotators SET lease_ends = now() + $4::interval, outcome = '' WHERE study = $1 AND id = $2`,
			st.ID, session.Annotator.ID, session.last.Number, st.Settings.Lease())
	})
	if err == nil && renewed {
		return errStale
	}
	return err
}
