package store

import (
	"cmp"
	"context"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"extrema/internal/study"
)

var errNoSuchAnnotator = study.Errorf(study.NotFound, "The study has no such annotator.")

// annotatorColumns are those of the annotator a.
const annotatorColumns = `
	a.id, a.name, a.kind, a.way_in, coalesce(a.participant, ''), a.token_hash IS NOT NULL, a.released,
	coalesce(a.consent_version, ''), a.consented_at, a.briefed, a.profile, a.outcome, a.excluded,
	a.practised, a.answered, a.tested, a.passed, a.joined_at, a.version, a.completed, a.matters`

// annotatorFields are where annotatorColumns go.
func annotatorFields(a *study.Annotator) []any {
	return []any{
		&a.ID, &a.Name, (*string)(&a.Kind), (*string)(&a.WayIn), &a.Participant, &a.HasAccess, &a.Released,
		&a.ConsentVersion, (*zeronull.Timestamptz)(&a.ConsentedAt), &a.Briefed, &a.Profile, (*string)(&a.Outcome), &a.Excluded,
		&a.Practised, &a.Answered, &a.Tested, &a.Passed, &a.JoinedAt, &a.Version, &a.Completed, &a.Matters,
	}
}

// Annotators lists a study's annotators in the order in which they came.
func (s *Store) Annotators(ctx context.Context, id int64) ([]study.Annotator, error) {
	return loadAnnotators(ctx, s.db, id)
}

func loadAnnotators(ctx context.Context, db querier, id int64) ([]study.Annotator, error) {
	rows, _ := db.Query(ctx, `SELECT `+annotatorColumns+`, batch, attributes, `+isRevoked+` FROM annotators a WHERE study = $1 ORDER BY id`, id)
	return pgx.CollectRows(rows, func(row pgx.CollectableRow) (a study.Annotator, err error) {
		err = row.Scan(append(annotatorFields(&a), &a.Batch, &a.Attributes, &a.Revoked)...)
		return a, err
	})
}

// AnnotatorNamed returns the id of the annotator who has that name in the study's tables.
func (s *Store) AnnotatorNamed(ctx context.Context, id int64, name string) (annotator int32, err error) {
	err = s.db.QueryRow(ctx, `SELECT id FROM annotators WHERE study = $1 AND name = $2`, id, strings.TrimSpace(name)).Scan(&annotator)
	return annotator, orElse(err, study.Errorf(study.NotFound, "The study has no annotator named %q.", name))
}

// AddAnnotators makes a personal link for each name, and returns their tokens.
func (s *Store) AddAnnotators(ctx context.Context, id int64, names []string) ([]string, error) {
	tokens := make([]string, len(names))
	return tokens, s.withRosterLocked(ctx, id, func(tx pgx.Tx) (err error) {
		for i := 0; i < len(names) && err == nil; i++ {
			tokens[i], err = insertNamed(ctx, tx, id, names[i], study.Person)
		}
		return err
	})
}

// insertNamed adds an annotator with a personal link to the study, whose roster is locked, and returns their token.
func insertNamed(ctx context.Context, tx pgx.Tx, id int64, name string, kind study.AnnotatorKind) (string, error) {
	a := newAnnotator{name: strings.TrimSpace(name), token: personalToken(id), kind: kind, wayIn: study.PersonalLink}
	if err := cmp.Or(study.CheckName("annotator", a.name), kind.Check()); err != nil {
		return "", err
	}
	return a.token, insertAnnotator(ctx, tx, id, a)
}

type newAnnotator struct {
	name, participant, batch, token string
	sessionHash                     []byte
	kind                            study.AnnotatorKind
	wayIn                           study.WayIn
}

// lockRoster has a negative key, to stay clear of the migrations' lock. It comes after the study's.
const lockRoster = `SELECT pg_advisory_xact_lock(-$1::bigint)`

// withRosterLocked runs add in a transaction beside which nobody else adds annotators to the study.
// The lock is not the study's own, so that people can join while an owner adds items.
// An owner too uses the annotators' pool, or newcomers would wait with them behind exports.
func (s *Store) withRosterLocked(ctx context.Context, id int64, add func(pgx.Tx) error) error {
	turn := s.turnFor(-id)
	if err := turn.Acquire(ctx, 1); err != nil {
		return err
	}
	defer turn.Release(1)
	return pgx.BeginFunc(ctx, s.work, func(tx pgx.Tx) error {
		if err := exec(ctx, tx, lockRoster, id); err != nil {
			return err
		}
		return add(tx)
	})
}

// nextAnnotatorID is selected from the row of the study $1.
const nextAnnotatorID = `greatest(last_erased, (SELECT max(id) FROM annotators WHERE study = $1)) + 1`

// insertAnnotator adds an annotator to the study, whose roster is locked.
func insertAnnotator(ctx context.Context, tx pgx.Tx, id int64, a newAnnotator) error {
	err := execOne(ctx, tx, errNoSuchStudy, `
		INSERT INTO annotators (study, id, name, way_in, token_hash, participant, session_hash, batch, kind)
		SELECT $1, `+nextAnnotatorID+`, $2, $3, $4, nullif($5, ''), $6, $7, $8::text
		FROM studies WHERE id = $1`,
		id, a.name, a.wayIn, hash(a.token), a.participant, a.sessionHash, a.batch, cmp.Or(a.kind, study.Person))
	if violates(err, "annotator_name_is_unique") {
		return study.Errorf(study.Conflict, "The study already has an annotator named %q. Choose another name.", a.name)
	}
	return err
}

// isRevoked is not true of those who came with an import or an archive, and never had a token here.
const isRevoked = `token_hash IS NULL AND former_hash IS NOT NULL`

const retireToken = `former_hash = coalesce(token_hash, former_hash)`

// StudyOfFormerToken returns the study in which a token was revoked or replaced.
func (s *Store) StudyOfFormerToken(ctx context.Context, token string) (*study.Study, error) {
	return s.findStudy(ctx, s.work, `SELECT id, revision FROM studies WHERE id = (SELECT study FROM annotators WHERE former_hash = $1 LIMIT 1)`, hash(token))
}

// RevokeAccess makes an annotator's link and token stop working. Their judgments stay.
func (s *Store) RevokeAccess(ctx context.Context, id int64, annotator int32) error {
	return s.withStudyLocked(ctx, id, func(tx pgx.Tx) error {
		err := execOne(ctx, tx, errNoSuchAnnotator, `
			UPDATE annotators SET `+retireToken+`, token_hash = NULL, session_hash = NULL, released = false
			WHERE study = $1 AND id = $2`, id, annotator)
		return cmp.Or(err, endLeases(ctx, tx, id, `id = $2`, annotator))
	})
}

// RenewLink replaces an annotator's token, for one who has lost their link.
func (s *Store) RenewLink(ctx context.Context, id int64, annotator int32) (string, error) {
	token := personalToken(id)
	return token, execOne(ctx, s.db, errNoSuchAnnotator,
		`UPDATE annotators SET `+retireToken+`, token_hash = $3 WHERE study = $1 AND id = $2 AND way_in <> 'import'`, id, annotator, hash(token))
}

// Release lets the next visitor with an annotator's participant id take over their work.
func (s *Store) Release(ctx context.Context, id int64, annotator int32) error {
	return execOne(ctx, s.db, errNoSuchAnnotator,
		`UPDATE annotators SET released = true WHERE study = $1 AND id = $2 AND participant IS NOT NULL`, id, annotator)
}
