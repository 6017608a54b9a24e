package store

import (
	"cmp"
	"context"

	"github.com/jackc/pgx/v5"

	"extrema/internal/study"
)

// A model holds no lease and no place, so nothing that it does touches a tuple's row or the
// people's queue. Its tasks stay open until it answers them, and it can have many. Its bookmark
// says up to which task none is open, and up to which tuple it has had them all.

// AddAnnotator adds a person or a model, and returns their token.
func (s *Store) AddAnnotator(ctx context.Context, id int64, name string, kind study.AnnotatorKind) (token string, err error) {
	insert := func(tx pgx.Tx) error {
		token, err = insertNamed(ctx, tx, id, name, kind)
		return err
	}
	if kind == study.Person {
		err = s.withRosterLocked(ctx, id, insert)
	} else { // A study counts its models, so this changes it.
		err = s.changeStudy(ctx, id, func(tx pgx.Tx, _ *study.Study) error { return cmp.Or(exec(ctx, tx, lockRoster, id), insert(tx)) })
	}
	return token, err
}

// SetKind marks an annotator as a model, which reopens their tuples for people, or as a person.
// Their judgments then come back as after an exclusion.
func (s *Store) SetKind(ctx context.Context, id int64, annotator int32, kind study.AnnotatorKind) error {
	if err := kind.Check(); err != nil {
		return err
	}
	return s.changeStudy(ctx, id, func(tx pgx.Tx, _ *study.Study) error {
		return cmp.Or(updateStanding(ctx, tx, id, annotator, `kind = $3`, string(kind)),
			exec(ctx, tx, `UPDATE tasks SET surplus = false WHERE study = $1 AND annotator = $2 AND surplus AND $3`, id, annotator, kind == study.Model))
	})
}

// ModelTasks is Next for a model that works on several tasks side by side. It returns
// up to count of the oldest that it has yet to answer and whose numbers are above after, or else a
// turn that says why there are none.
func (s *Store) ModelTasks(ctx context.Context, session *AnnotatorSession, count int, after int32) ([]*study.Task, study.Turn, error) {
	if !session.Annotator.IsModel() || count < 1 || count > study.MaxTasksAtOnce {
		return nil, study.Turn{}, study.Invalidf("count", "Only a model can have several tasks at once: from 1 to %d.", study.MaxTasksAtOnce)
	}
	turn, err := s.Next(ctx, session)
	if turn.Task == nil || err != nil {
		return nil, turn, err
	}
	tasks, err := s.openModelTasks(ctx, session, count, after)
	return tasks, study.Turn{}, err
}

func (s *Store) nextForModel(ctx context.Context, session *AnnotatorSession) (study.Turn, error) {
	switch tasks, err := s.openModelTasks(ctx, session, 1, 0); {
	case err != nil:
		return study.Turn{}, err
	case len(tasks) > 0:
		return study.Turn{Task: tasks[0]}, nil
	}
	if err := s.reload(ctx, session); err != nil || session.nextStep() != study.ModelStep {
		return study.Turn{}, cmp.Or(err, errStale)
	}
	return s.Leave(ctx, session)
}

// claimForModel returns the numbers of up to $7 open tasks of the locked model $2, whose last task
// is $3, after making what it lacks of them. ($5, $6) is its bookmark, in the epoch $4. It passes over
// the tasks up to $8, which may still be open, so the bookmark does not pass them.
const claimForModel = `
	WITH held AS MATERIALIZED (
		SELECT number FROM tasks t WHERE study = $1 AND annotator = $2 AND number > greatest($5::integer, $8::integer) AND written IS NULL AND NOT skipped
		AND (SELECT purpose = 'work' AND NOT retired FROM tuples WHERE study = $1 AND id = t.tuple) ORDER BY number LIMIT $7),
	found AS MATERIALIZED (
		SELECT id, items FROM tuples q WHERE study = $1 AND id > $6 AND purpose = 'work' AND NOT retired AND ` + notYetShown + `
		ORDER BY id LIMIT $7 - (SELECT count(*) FROM held)),
	made AS (
		INSERT INTO tasks (study, annotator, number, tuple, leased_at, shown)
		SELECT $1, $2, $3::integer + row_number() OVER (ORDER BY id), id, now(), ARRAY(SELECT unnest(items) ORDER BY random())
		FROM found RETURNING number),
	open AS (SELECT number FROM held UNION ALL SELECT number FROM made),
	bookmark AS (
		UPDATE annotators SET last_task = $3 + (SELECT count(*) FROM made), outcome = '', bookmark_epoch = $4,
			bookmark_taken = CASE WHEN $8 > $5 THEN $5 ELSE (SELECT min(number) - 1 FROM open) END,
			bookmark_tuple = coalesce((SELECT max(id) FROM found), $6)
		WHERE study = $1 AND id = $2 AND EXISTS (SELECT FROM open))
	SELECT number FROM open ORDER BY number`

// openModelTasks also returns none if the annotator has just been excluded, or marked as a person.
func (s *Store) openModelTasks(ctx context.Context, session *AnnotatorSession, count int, after int32) ([]*study.Task, error) {
	id, annotator := session.Study.ID, session.Annotator.ID
	var numbers []int32
	err := pgx.BeginFunc(ctx, s.work, func(tx pgx.Tx) error {
		var last int32
		err := tx.QueryRow(ctx, `
			SELECT last_task FROM annotators WHERE study = $1 AND id = $2 AND kind = 'model' AND NOT excluded FOR NO KEY UPDATE`, id, annotator).Scan(&last)
		if err == nil {
			numbers, err = queryValues[int32](ctx, tx, claimForModel, planEachTime,
				id, annotator, last, session.epoch, session.bookmark.taken, session.bookmark.tuple, count, after)
		}
		return orElse(err, nil)
	})
	if err != nil {
		return nil, err
	}
	tasks, err := loadTasks(ctx, s.work, session, numbers...)
	if err != nil {
		return nil, err
	}
	return tasks, addItemViews(ctx, s.work, id, tasks...)
}
