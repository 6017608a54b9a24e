package store

import (
	"context"
	"crypto/rand"
	"encoding/hex"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"

	"extrema/internal/study"
)

// ErrParticipantTaken refuses a known participant id that comes without proof
// that it is the visitor's own.
var ErrParticipantTaken = study.Errorf(study.Forbidden, "This participant id is already in use.")

// ErrRevoked refuses a visitor whose access an owner has ended.
var ErrRevoked = study.Errorf(study.Forbidden, "Your access to this study has ended.")

// Join admits a visitor under a pseudonym, and returns their token. Participant is a platform's id,
// and empty on the open link. Session, if any, is a secret of the visitor's: the platform's, or one
// in their browser. The token follows from it, so joining twice makes one annotator. A known
// participant without it resumes only once an owner has released them: the id alone is no password.
func (s *Store) Join(ctx context.Context, id int64, visitor study.Visitor) (token string, err error) {
	participant, session := visitor.Participant, visitor.Session
	newcomer := newAnnotator{name: study.Pseudonym(), participant: participant, batch: visitor.Batch, token: rand.Text(), wayIn: study.OpenLink}
	if participant != "" {
		newcomer.wayIn = study.FromPlatform
	}
	if session != "" {
		newcomer.sessionHash = hash(session)
		newcomer.token = hex.EncodeToString(hash(fmt.Sprintf("%d %q %q", id, participant, session)))
	}
	return newcomer.token, s.withRosterLocked(ctx, id, func(tx pgx.Tx) error {
		if err := resume(ctx, tx, id, newcomer); !errors.Is(err, pgx.ErrNoRows) {
			return err
		}
		return insertAnnotator(ctx, tx, id, newcomer)
	})
}

// resume gives the visitor's token to the annotator that they already are. It returns pgx.ErrNoRows for a stranger.
func resume(ctx context.Context, tx pgx.Tx, id int64, visitor newAnnotator) error {
	var annotator int32
	var proven, revoked bool
	err := tx.QueryRow(ctx, `
		SELECT id, released OR (session_hash = $4) IS TRUE, `+isRevoked+` FROM (
			SELECT * FROM annotators WHERE study = $1 AND participant = $2
			UNION ALL SELECT * FROM annotators WHERE token_hash = $3
			UNION ALL SELECT * FROM annotators WHERE former_hash = $3) known LIMIT 1`,
		id, visitor.participant, hash(visitor.token), visitor.sessionHash).Scan(&annotator, &proven, &revoked)
	switch {
	case err != nil:
		return err
	case !proven && revoked:
		return ErrRevoked
	case !proven:
		return ErrParticipantTaken
	}
	return execOne(ctx, tx, ErrRevoked, `
		UPDATE annotators SET former_hash = coalesce(nullif(token_hash, $3), former_hash), token_hash = $3, session_hash = $4, released = false
		WHERE study = $1 AND id = $2 AND (released OR session_hash = $4)`, id, annotator, hash(visitor.token), visitor.sessionHash)
}

// HasJoined reports whether a platform's participant is among the study's annotators.
func (s *Store) HasJoined(ctx context.Context, id int64, participant string) (joined bool, err error) {
	err = s.work.QueryRow(ctx, `SELECT EXISTS (SELECT FROM annotators WHERE study = $1 AND participant = $2)`, id, participant).Scan(&joined)
	return joined, err
}

// Consent records that the annotator agreed to a version of the consent text.
func (s *Store) Consent(ctx context.Context, session *AnnotatorSession, version string) error {
	_, err := s.work.Exec(ctx, `
		UPDATE annotators SET consent_version = $3, consented_at = now()
		WHERE study = $1 AND id = $2 AND consent_version IS NULL AND outcome <> 'no-consent'`,
		session.Study.ID, session.Annotator.ID, version)
	if violates(err, "consent_has_its_text") {
		return study.Errorf(study.Invalid, "The study has no such consent text. Reload the page.")
	}
	return err
}

// Decline ends the participation of someone who does not consent.
func (s *Store) Decline(ctx context.Context, session *AnnotatorSession) error {
	return s.end(ctx, session, study.NoConsent)
}

// Brief records that the annotator has read the instructions.
func (s *Store) Brief(ctx context.Context, session *AnnotatorSession) error {
	return exec(ctx, s.work, `UPDATE annotators SET briefed = true WHERE study = $1 AND id = $2`, session.Study.ID, session.Annotator.ID)
}

// SaveProfile records the annotator's answers to the questionnaire.
func (s *Store) SaveProfile(ctx context.Context, session *AnnotatorSession, replies []study.Reply) error {
	return exec(ctx, s.work, `UPDATE annotators SET profile = $3 WHERE study = $1 AND id = $2`, session.Study.ID, session.Annotator.ID, replies)
}
