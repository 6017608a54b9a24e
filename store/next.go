package store

import (
	"cmp"
	"context"
	"errors"
	"time"

	"extrema/internal/study"
)

// A claim can find nothing although something is left: it passes over a tuple that
// another has locked, and an adaptive queue may be about to be topped up. It tries
// this often, for under half a second, before it says to wait.
const (
	claimAttempts = 20
	claimPause    = 2 * time.Millisecond
)

// Next returns the task that the annotator holds, or else leases them one, or else
// says why there is none.
func (s *Store) Next(ctx context.Context, session *AnnotatorSession) (study.Turn, error) {
	for attempt := range claimAttempts {
		turn, err := s.next(ctx, session)
		if !errors.Is(err, errStale) {
			return turn, err
		}
		time.Sleep(time.Duration(attempt) * claimPause)
		if err := s.reload(ctx, session); err != nil {
			return study.Turn{}, err
		}
	}
	return study.Turn{}, nil
}

// next takes the step that the study decides on.
func (s *Store) next(ctx context.Context, session *AnnotatorSession) (study.Turn, error) {
	step := session.nextStep()
	switch step {
	case study.CheckRoomStep:
		var err error
		if session.roomFound, err = s.HasRoom(ctx, session); err != nil {
			return study.Turn{}, err
		} else if !session.roomFound {
			return s.Leave(ctx, session)
		}
		return s.next(ctx, session)
	case study.ResumeStep:
		task := session.last
		return study.Turn{Task: &task}, addItemViews(ctx, s.work, session.Study.ID, &task)
	case study.ClaimStep:
		supply := s.supplyOf(session.Study)
		if admitted, err := supply.admit(ctx, session); err != nil {
			return study.Turn{}, err
		} else if !admitted {
			return supply.waitOrLeave(ctx, session)
		}
		if err := s.renew(ctx, session); err != nil {
			return study.Turn{}, err
		}
		if crowded, err := s.crowded(ctx, session); err != nil {
			return study.Turn{}, err
		} else if crowded {
			return study.Turn{}, s.takeOver(ctx, session)
		}
		if task, err := s.claimAny(ctx, session); task != nil || err != nil {
			return study.Turn{Task: task}, err
		}
		return supply.waitOrLeave(ctx, session)
	case study.ModelStep:
		return s.nextForModel(ctx, session)
	case study.PausedStep:
		return study.Turn{Paused: true}, nil
	case study.ScreenOutStep:
		return study.Turn{Outcome: study.ScreenedOut}, s.screenOut(ctx, session)
	case study.LeaveStep:
		return s.Leave(ctx, session)
	case study.EndedStep:
		return study.Turn{Outcome: session.Annotator.Ended()}, nil
	}
	return study.Turn{Preparation: step}, nil
}

func (session *AnnotatorSession) nextStep() study.Step {
	return session.Study.NextStep(&session.Annotator, study.Visit{Via: session.Via, HoldsTask: session.leased, RoomFound: session.roomFound})
}

// claimAny leases a practice or test tuple if one is due and left, and else work.
func (s *Store) claimAny(ctx context.Context, session *AnnotatorSession) (*study.Task, error) {
	claim := func(commit func(context.Context, *exchange) error, purpose study.Purpose) (*study.Task, error) {
		e := &exchange{session: *session, wanted: purpose}
		if err := commit(ctx, e); err != nil {
			return nil, err
		}
		return e.next, nil
	}
	if purpose := session.Study.NextPurpose(&session.Annotator); purpose != study.Work {
		if task, err := claim(s.exchanges.do, purpose); task != nil || err != nil {
			return task, err
		}
	}
	if task, err := claim(s.exchanges.do, study.Work); task != nil || err != nil {
		return task, err
	}
	// They may have had all that their group was dealt, and a tuple that another had locked can lie behind the bookmark.
	session.bookmark = topOfQueue
	return claim(s.commitAlone, study.Work)
}

// A queueSupply gives anyone the least judged tuple that they have not had. Its tuples' places are all its state.
type queueSupply struct{ *Store }

func (queueSupply) admit(context.Context, *AnnotatorSession) (bool, error)     { return true, nil }
func (queueSupply) afterLastTask(*AnnotatorSession) []statement                { return nil }
func (queueSupply) count(context.Context, *study.Study, *study.Progress) error { return nil }

func (s queueSupply) waitOrLeave(ctx context.Context, session *AnnotatorSession) (study.Turn, error) {
	st := session.Study
	var moved, free, held, overdue bool
	// One statement, so that a tuple cannot slip from held to free between two queries.
	err := s.work.QueryRow(ctx, `
		SELECT NOT EXISTS (SELECT FROM annotators WHERE study = $1 AND id = $2 AND last_task = $3 AND lease_ends IS NULL AND `+takesPlaces+`),
		       `+workIsFree+`, `+workIsHeld+`,
		       EXISTS (SELECT FROM annotators WHERE study = $1 AND lease_ends <= now())`,
		st.ID, session.Annotator.ID, session.last.Number, st.Design.Budget).Scan(&moved, &free, &held, &overdue)
	switch {
	case err != nil:
		return study.Turn{}, err
	case overdue:
		return study.Turn{}, cmp.Or(s.expireLeasesOf(ctx, st.ID), errStale)
	case moved || free:
		return study.Turn{}, errStale
	case held:
		return study.Turn{}, s.takeOver(ctx, session)
	}
	return s.Leave(ctx, session)
}

// workIsFree is true if the queue has a tuple for the annotator $2, or will have,
// because an adaptive study's budget, $4, is not spent.
const workIsFree = `(
	EXISTS (SELECT FROM tuples q WHERE study = $1 AND taken < wanted AND NOT retired AND ` + notYetShown + `)
	OR $4 > 0 AND $4 > (SELECT count(*) FROM tuples WHERE study = $1 AND ` + countsAsWork + `))`

// workIsHeld is true if someone else holds a tuple that the annotator $2 could have.
const workIsHeld = `EXISTS (SELECT FROM (` + leasedTuples + `) q WHERE NOT retired AND ` + notYetShown + `)`

func (s queueSupply) hasRoom(ctx context.Context, session *AnnotatorSession) (room bool, err error) {
	st := session.Study
	err = s.work.QueryRow(ctx, `SELECT $3 AND (`+workIsFree+` OR `+workIsHeld+`)`,
		st.ID, session.Annotator.ID, st.State != study.Closed, st.Design.Budget).Scan(&room)
	return room, err
}

// HasRoom reports whether the annotator could get work now or later.
func (s *Store) HasRoom(ctx context.Context, session *AnnotatorSession) (bool, error) {
	return s.supplyOf(session.Study).hasRoom(ctx, session)
}

// Leave ends the participation of an annotator who has no more work, or will not wait for it.
func (s *Store) Leave(ctx context.Context, session *AnnotatorSession) (study.Turn, error) {
	outcome := session.Study.Leaving(&session.Annotator)
	return study.Turn{Outcome: outcome}, s.end(ctx, session, outcome)
}

// end records an outcome, and lets any lease run out.
func (s *Store) end(ctx context.Context, session *AnnotatorSession, outcome study.Outcome) error {
	session.Annotator.Outcome = outcome
	return exec(ctx, s.work, `
		UPDATE annotators SET outcome = $3::text, lease_ends = CASE WHEN lease_ends IS NOT NULL THEN now() END
		WHERE study = $1 AND id = $2 AND outcome NOT IN ($3, 'screened-out', 'no-consent')`,
		session.Study.ID, session.Annotator.ID, outcome)
}
