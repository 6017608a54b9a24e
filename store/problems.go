package store

import (
	"cmp"
	"context"

	"github.com/jackc/pgx/v5"

	"extrema/internal/study"
)

// ReportProblem stores what an annotator says is wrong with the item at a position
// in one of their tasks. A second report on the same item replaces the first.
func (s *Store) ReportProblem(ctx context.Context, session *AnnotatorSession, number int32, position int, message string) error {
	task, err := loadTask(ctx, s.work, session, number)
	if err != nil {
		return err
	}
	if position < 0 || position >= len(task.Shown) || len(message) > study.MaxReplyBytes {
		return study.Errorf(study.Invalid, "Choose one of the items, and keep the message short.")
	}
	// The lock waits for an erasure that is under way, which then leaves no row.
	return execOne(ctx, s.work, errNoSuchAnnotator, `
		INSERT INTO problems (study, annotator, item, message)
		SELECT study, id, $3, $4 FROM annotators WHERE study = $1 AND id = $2 FOR KEY SHARE
		ON CONFLICT (study, annotator, item) DO UPDATE SET message = $4, reported_at = now()`,
		session.Study.ID, session.Annotator.ID, task.Shown[position], message)
}

// Skip gives back a task in which the annotator has reported a problem, and returns what comes next.
// Its place goes to someone else. Skipping twice is harmless, and a task that has an answer keeps it.
func (s *Store) Skip(ctx context.Context, session *AnnotatorSession, number int32) (study.Turn, error) {
	id, annotator := session.Study.ID, session.Annotator.ID
	err := s.withStudyLocked(ctx, id, func(tx pgx.Tx) error {
		if err := exec(ctx, tx, `SELECT FROM annotators WHERE study = $1 AND id = $2 FOR NO KEY UPDATE`, id, annotator); err != nil {
			return err
		}
		task, err := loadTask(ctx, tx, session, number)
		if err != nil || task.Skipped {
			return err
		}
		if task.Answer != nil {
			return study.ErrAnsweredOtherwise
		}
		err = execOne(ctx, tx, study.Errorf(study.Conflict, "Report the problem before you skip the task."), `
			UPDATE tasks SET skipped = true WHERE study = $1 AND annotator = $2 AND number = $3
			AND EXISTS (SELECT FROM problems WHERE study = $1 AND annotator = $2 AND item = ANY (shown))`, id, annotator, number)
		return cmp.Or(err, endLeases(ctx, tx, id, `id = $2 AND last_task = $3`, annotator, number),
			execAll(ctx, tx, s.supplyOf(session.Study).afterLastTask(session)))
	})
	if err != nil {
		return study.Turn{}, err
	}
	return s.reloadAndNext(ctx, session)
}

// Problems lists what annotators have reported, newest first.
func (s *Store) Problems(ctx context.Context, id int64) ([]study.Problem, error) {
	return queryStructs[study.Problem](ctx, s.db, `
		SELECT i.id, i.key, i.standing, a.name, p.message, p.reported_at FROM problems p
		JOIN items i ON i.study = p.study AND i.id = p.item
		JOIN annotators a ON a.study = p.study AND a.id = p.annotator
		WHERE p.study = $1 ORDER BY p.reported_at DESC`, id)
}

// DismissProblems deletes the reports on an item.
func (s *Store) DismissProblems(ctx context.Context, id int64, item int32) error {
	return exec(ctx, s.db, `DELETE FROM problems WHERE study = $1 AND item = $2`, id, item)
}
