package store

import (
	"cmp"
	"context"

	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/semaphore"

	"extrema/internal/study"
	"extrema/scoring"
)

var errNoSuchStudy = study.Errorf(study.NotFound, "There is no such study, or you are not on it.")

// Study returns a study. The caller must not change it: it is shared.
func (s *Store) Study(ctx context.Context, id int64) (*study.Study, error) {
	return s.findStudy(ctx, s.db, `SELECT id, revision FROM studies WHERE id = $1`, id)
}

// StudyByLink returns the study that annotators join through link.
func (s *Store) StudyByLink(ctx context.Context, link string) (*study.Study, error) {
	return s.findStudy(ctx, s.work, `SELECT id, revision FROM studies WHERE link = $1`, link)
}

// StudyFor returns a study and the account's role on it. To anyone who is not on
// it, it does not exist.
func (s *Store) StudyFor(ctx context.Context, account, id int64) (*study.Study, study.Role, error) {
	var revision int64
	var role study.Role
	err := s.db.QueryRow(ctx, `
		SELECT revision, role FROM studies JOIN members ON study = id WHERE id = $1 AND account = $2`,
		id, account).Scan(&revision, &role)
	if err != nil {
		return nil, "", orElse(err, errNoSuchStudy)
	}
	found, err := s.studyAt(ctx, s.db, id, revision)
	return found, role, err
}

func (s *Store) findStudy(ctx context.Context, db querier, sql string, args ...any) (*study.Study, error) {
	var id, revision int64
	if err := db.QueryRow(ctx, sql, args...).Scan(&id, &revision); err != nil {
		return nil, orElse(err, errNoSuchStudy)
	}
	return s.studyAt(ctx, db, id, revision)
}

// studyAt returns the study at the given revision, or at a later one.
func (s *Store) studyAt(ctx context.Context, db querier, id, revision int64) (*study.Study, error) {
	s.mu.Lock()
	cached := s.studies[id]
	s.mu.Unlock()
	if cached != nil && cached.Revision == revision {
		return cached, nil
	}
	loaded, err := LoadStudy(ctx, db, id)
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	s.studies[id] = loaded
	s.mu.Unlock()
	return loaded, nil
}

// taskBytes measures the study $1's first $2 tuples, which are a fair sample. LIMIT 1 keeps a look-up by key; see readSessions.
const taskBytes = `
	SELECT coalesce(avg(bytes), 0)::integer FROM (SELECT items FROM tuples WHERE study = $1 AND purpose = 'work' ORDER BY id LIMIT $2) u,
	LATERAL (SELECT sum(octet_length(text)) + sum(DISTINCT octet_length(context)) AS bytes FROM unnest(u.items) item,
	         LATERAL (SELECT text, context FROM items WHERE study = $1 AND id = item AND text <> media LIMIT 1) i) shown`

// LoadStudy reads a study past the cache, so that the caller may change it.
func LoadStudy(ctx context.Context, db querier, id int64) (*study.Study, error) {
	// Settings that a later release adds keep their defaults in older studies.
	st := &study.Study{ID: id, Settings: study.DefaultSettings()}
	err := db.QueryRow(ctx, `
		SELECT name, kind, state, link, design, dimensions, settings, item_columns, revision, created_at,
		       (SELECT count(*) FROM tuples WHERE study = $1 AND purpose = 'practice' AND NOT retired),
		       (SELECT count(*) FROM tuples WHERE study = $1 AND purpose = 'test' AND NOT retired),
		       (SELECT count(*) FROM tuples WHERE study = $1 AND purpose = 'test' AND retired),
		       (SELECT count(*) FROM annotators WHERE study = $1 AND kind = 'model'), (`+taskBytes+`)
		FROM studies WHERE id = $1`, id, study.MeasuredTuples,
	).Scan(&st.Name, &st.Kind, &st.State, &st.Link, &st.Design, &st.Dimensions, &st.Settings,
		&st.ItemColumns, &st.Revision, &st.CreatedAt, &st.Practices, &st.Tests, &st.RetiredTests, &st.Models, &st.TaskBytes)
	return st, orElse(err, errNoSuchStudy)
}

// Studies lists the studies that an account is on, newest first, without their Answers.
func (s *Store) Studies(ctx context.Context, account int64) ([]study.Summary, error) {
	rows, _ := s.db.Query(ctx, `
		SELECT id, name, kind, state, role, created_at, design,
		       (SELECT count(*) FROM items WHERE study = s.id AND standing = 'active') AS items,
		       EXISTS (SELECT FROM annotators WHERE study = s.id AND answered > tested AND (completed OR version = 0) AND `+takesPlaces+`) AS judged
		FROM studies s JOIN members ON study = id WHERE account = $1 ORDER BY id DESC`, account)
	return pgx.CollectRows(rows, pgx.RowToStructByNameLax[study.Summary])
}

// CountAnswers gives each study the Answers that its Progress would have as Done, with less work.
func (s *Store) CountAnswers(ctx context.Context, studies []study.Summary) error {
	return scoring.ParallelFor(len(studies), func(i int) error {
		var p study.Progress
		st := &study.Study{ID: studies[i].ID, Kind: studies[i].Kind, Design: studies[i].Design}
		err := s.supplyOf(st).count(ctx, st, &p)
		if err == nil && p.Respondents == nil {
			err = s.db.QueryRow(ctx, `
				SELECT coalesce(sum(taken), 0) - (SELECT count(*) FROM (`+leasedTuples+`) leased)
				FROM tuples WHERE study = $1 AND `+countsAsWork, st.ID).Scan(&p.Done)
		}
		studies[i].Answers = p.Done
		return err
	})
}

// Progress counts what a study asks for and what it has.
func (s *Store) Progress(ctx context.Context, st *study.Study) (study.Progress, error) {
	var p study.Progress
	err := s.db.QueryRow(ctx, `
		SELECT (`+activeItemCount+`),
		       count(*), coalesce(sum(CASE WHEN retired THEN taken ELSE wanted END), 0), coalesce(sum(taken), 0), count(*) FILTER (WHERE taken = 0),
		       (SELECT count(*) FROM (`+leasedTuples+`) leased)
		FROM tuples WHERE study = $1 AND `+countsAsWork, st.ID,
	).Scan(&p.Items, &p.Tuples, &p.Wanted, &p.Done, &p.Unjudged, &p.Leased)
	p.Done -= p.Leased
	p.Wanted = max(p.Wanted, st.Design.Budget)
	if err == nil {
		err = s.supplyOf(st).count(ctx, st, &p)
	}
	return p, err
}

// DeleteStudy deletes a study and everything in it.
func (s *Store) DeleteStudy(ctx context.Context, id int64) error {
	s.mu.Lock()
	delete(s.studies, id)
	s.mu.Unlock()
	return s.withStudyLocked(ctx, id, func(tx pgx.Tx) error {
		// Deleting in bulk first spares the cascade a statement for every row.
		return cmp.Or(
			exec(ctx, tx, `DELETE FROM annotators WHERE study = $1`, id),
			exec(ctx, tx, `DELETE FROM tuples WHERE study = $1`, id),
			exec(ctx, tx, `DELETE FROM items WHERE study = $1`, id),
			exec(ctx, tx, `DELETE FROM studies WHERE id = $1`, id))
	})
}

// turnFor lets one caller in this process at a time ask for a lock: a study's, by its id, or its roster's,
// by the negative. The others wait without a connection, so that they leave some for other work.
func (s *Store) turnFor(lock int64) *semaphore.Weighted {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.turns[lock] = cmp.Or(s.turns[lock], semaphore.NewWeighted(1))
	return s.turns[lock]
}

// withStudyLocked runs change in a transaction that holds the study's row.
// Annotators go on working meanwhile.
func (s *Store) withStudyLocked(ctx context.Context, id int64, change func(pgx.Tx) error) error {
	turn := s.turnFor(id)
	if err := turn.Acquire(ctx, 1); err != nil {
		return err
	}
	defer turn.Release(1)
	return pgx.BeginFunc(ctx, s.db, func(tx pgx.Tx) error {
		if err := execOne(ctx, tx, errNoSuchStudy, `SELECT FROM studies WHERE id = $1 FOR NO KEY UPDATE`, id); err != nil {
			return err
		}
		if err := change(tx); err != nil {
			return err
		}
		return fillFromSurplus(ctx, tx, id)
	})
}

// changeStudy runs change on the locked study, and then has every process reload it.
// change gets a copy of the study that is its own.
func (s *Store) changeStudy(ctx context.Context, id int64, change func(pgx.Tx, *study.Study) error) error {
	return s.withStudyLocked(ctx, id, func(tx pgx.Tx) error {
		st, err := LoadStudy(ctx, tx, id)
		if err != nil {
			return err
		}
		return cmp.Or(change(tx, st), exec(ctx, tx, `UPDATE studies SET revision = revision + 1, queue_epoch = queue_epoch + 1 WHERE id = $1`, id))
	})
}
