package store

import (
	"cmp"
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"extrema/internal/study"
)

// Answer commits the answer to one of the session's tasks, and returns what comes
// next. A task that already has an answer keeps it: the same one is harmless, and for
// another, what comes next is returned with study.ErrAnsweredOtherwise.
func (s *Store) Answer(ctx context.Context, session *AnnotatorSession, number int32, answer study.Answer) (study.Turn, error) {
	if session.leased && number == session.last.Number {
		if err := session.Study.CheckAnswer(answer, len(session.last.Shown)); err != nil {
			return study.Turn{}, err
		}
		recorded, next, err := s.answerAndClaim(ctx, session, answer)
		switch {
		case err != nil:
			return study.Turn{}, err
		case recorded && next != nil:
			return study.Turn{Task: next}, nil
		case recorded:
			return s.reloadAndNext(ctx, session)
		}
	}
	refusal := s.answerLate(ctx, session, number, answer)
	if refusal != nil && !errors.Is(refusal, study.ErrAnsweredOtherwise) {
		return study.Turn{}, refusal
	}
	turn, err := s.reloadAndNext(ctx, session)
	return turn, cmp.Or(err, refusal)
}

func (s *Store) reloadAndNext(ctx context.Context, session *AnnotatorSession) (study.Turn, error) {
	if err := s.reload(ctx, session); err != nil {
		return study.Turn{}, err
	}
	return s.Next(ctx, session)
}

// answerAndClaim is the usual case, in one commit. It records nothing if the lease has ended since the session was read.
func (s *Store) answerAndClaim(ctx context.Context, session *AnnotatorSession, answer study.Answer) (recorded bool, next *study.Task, err error) {
	session.leased, session.last.Answer = false, answer
	session.Annotator.Add(session.last.Purpose, session.last.Passes(answer))
	e := &exchange{session: *session, answered: new(session.last)}
	if session.nextStep() == study.ClaimStep {
		e.wanted = session.Study.NextPurpose(&session.Annotator)
	}
	if err := s.exchanges.do(ctx, e); err != nil || !e.current {
		return false, nil, err
	}
	s.committed.Add(uint64(len(answer)))
	return true, e.next, nil
}

// answerLate stores an answer whose lease may have ended. It counts if its tuple
// still has room, and is kept as surplus otherwise. A model's needs neither lease nor room.
func (s *Store) answerLate(ctx context.Context, session *AnnotatorSession, number int32, answer study.Answer) error {
	var judgments uint64
	err := pgx.BeginFunc(ctx, s.work, func(tx pgx.Tx) error {
		var leased, excluded, model bool
		err := tx.QueryRow(ctx, `
			SELECT last_task = $3 AND lease_ends IS NOT NULL, excluded, kind = 'model' FROM annotators
			WHERE study = $1 AND id = $2 FOR NO KEY UPDATE`, session.Study.ID, session.Annotator.ID, number).Scan(&leased, &excluded, &model)
		if err != nil {
			return orElse(err, errBadCredential)
		}
		task, err := loadTask(ctx, tx, session, number)
		if err != nil {
			return err
		}
		if err := session.Study.CheckAnswer(answer, len(task.Shown)); err != nil || session.Study.SameAnswer(task.Answer, answer) {
			return err
		}
		if task.Answer != nil || task.Skipped {
			return study.ErrAnsweredOtherwise
		}
		placed := leased || model || task.Purpose != study.Work
		if !placed && !excluded {
			if placed, err = takePlace(ctx, tx, session.Study.ID, task.Tuple); err != nil {
				return err
			}
		}
		judgments, task.Answer = uint64(len(answer)), answer
		return s.writeExchanges(ctx, tx, []*exchange{{session: *session, answered: &task, surplus: !placed, current: true}})
	})
	if err == nil {
		s.committed.Add(judgments)
	}
	return err
}
