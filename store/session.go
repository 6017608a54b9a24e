package store

import (
	"context"
	"errors"
	"slices"

	"github.com/jackc/pgx/v5"

	"extrema/internal/design"
	"extrema/internal/study"
)

// An AnnotatorSession is one annotator's place in a study, as it was when it was read. The
// statements that act on it check that it still holds, so it needs no lock.
type AnnotatorSession struct {
	Study     *study.Study
	Annotator study.Annotator
	Via       study.Channel

	token []byte
	// last is their latest task, with number 0 before the first.
	last              study.Task
	leased, roomFound bool
	// epoch is the study's queue epoch, and bookmark their place in the queue.
	epoch    int64
	bookmark queuePlace
	// metBefore holds the design.MetItems of their tasks before the last, in an adaptive study.
	metBefore []byte
}

func (session *AnnotatorSession) metItems() *design.MetItems {
	var met design.MetItems
	copy(met[:], session.metBefore)
	if session.last.Purpose == study.Work {
		met.Add(session.last.Shown)
	}
	return &met
}

// errStale says that another request changed a session, so that it must be read again.
var errStale = errors.New("the annotator's state changed meanwhile")

// AnnotatorSession returns the session of the annotator who has the given token.
func (s *Store) AnnotatorSession(ctx context.Context, token string) (*AnnotatorSession, error) {
	session := &AnnotatorSession{token: hash(token)}
	if err := s.reload(ctx, session); err != nil {
		return nil, err
	}
	return session, nil
}

func (s *Store) reload(ctx context.Context, session *AnnotatorSession) (err error) {
	read := &sessionRead{token: session.token}
	if err := s.sessions.do(ctx, read); err != nil {
		return err
	}
	row := &read.row
	if row.study == 0 {
		return errBadCredential
	}
	session.Annotator = row.annotator
	session.last, session.leased = row.task.task(session.Annotator.ID), row.leased
	session.epoch, session.bookmark, session.metBefore = row.epoch, row.bookmark, row.met
	if row.bookmarkEpoch != row.epoch {
		session.bookmark = topOfQueue
	}
	session.Study, err = s.studyAt(ctx, s.work, row.study, row.revision)
	return err
}

type sessionRead struct {
	token []byte
	// row stays zero if nobody has the token.
	row sessionRow
}

type sessionRow struct {
	study, revision      int64
	epoch, bookmarkEpoch int64
	bookmark             queuePlace
	met                  []byte
	leased               bool
	annotator            study.Annotator
	task                 taskRow
}

func (s *Store) readSession(ctx context.Context, read *sessionRead) error {
	read.row = sessionRow{} // Its group may have got this far.
	return s.readSessions(ctx, []*sessionRead{read})
}

// readSessions reads many sessions in one statement. Each LATERAL (... LIMIT 1) is a look-up by
// key: LIMIT keeps the planner from flattening it into a join, whose order it would choose
// while the tables are small and then keep. "number >= ... ORDER BY number" likewise holds
// it to the primary key, where another index on tasks would also match.
func (s *Store) readSessions(ctx context.Context, reads []*sessionRead) error {
	tokens := make([][]byte, len(reads))
	for i, read := range reads {
		tokens[i] = read.token
	}
	rows, _ := s.work.Query(ctx, `
		SELECT `+annotatorColumns+`, asked.place - 1, s.id, s.revision, s.queue_epoch, a.lease_ends IS NOT NULL,
		       a.bookmark_epoch, a.bookmark_taken, a.bookmark_tuple, a.met_items, `+taskColumns+`
		FROM unnest($1::bytea[]) WITH ORDINALITY AS asked (token, place),
		LATERAL (SELECT * FROM annotators WHERE token_hash = asked.token LIMIT 1) a
		CROSS JOIN LATERAL (SELECT * FROM studies WHERE id = a.study LIMIT 1) s
		LEFT JOIN LATERAL (SELECT * FROM tasks WHERE study = a.study AND annotator = a.id AND number >= a.last_task
		                   ORDER BY number LIMIT 1) t ON true
		LEFT JOIN LATERAL (SELECT * FROM tuples WHERE study = t.study AND id = t.tuple LIMIT 1) u ON true`, tokens)
	var row sessionRow
	var place int
	fields := slices.Concat(annotatorFields(&row.annotator), []any{
		&place, &row.study, &row.revision, &row.epoch, &row.leased, &row.bookmarkEpoch, &row.bookmark.taken, &row.bookmark.tuple, &row.met,
	}, row.task.fields())
	_, err := pgx.ForEachRow(rows, fields, func() error {
		reads[place].row, row = row, sessionRow{}
		return nil
	})
	return err
}

// taskColumns are those of the task t and its tuple u, or blanks where there is none.
const taskColumns = `
	coalesce(t.number, 0), coalesce(t.tuple, 0), coalesce(u.purpose, ''), u.answer_key, t.shown, t.best, t.worst, t.ratings,
	coalesce(t.skipped, false)`

type taskRow struct {
	study.Task
	record study.AnswerRecord
}

func (r *taskRow) fields() []any {
	return []any{&r.Number, &r.Tuple, (*string)(&r.Purpose), &r.Key, &r.Shown, &r.record.Best, &r.record.Worst, &r.record.Ratings, &r.Skipped}
}

func (r *taskRow) task(annotator int32) study.Task {
	r.Annotator, r.Answer = annotator, r.record.Answer()
	return r.Task
}

// loadTasks returns some of the session's tasks, without their item views.
func loadTasks(ctx context.Context, db querier, session *AnnotatorSession, numbers ...int32) ([]*study.Task, error) {
	rows, _ := db.Query(ctx, `
		SELECT `+taskColumns+` FROM unnest($3::integer[]) asked,
		LATERAL (SELECT * FROM tasks WHERE study = $1 AND annotator = $2 AND number = asked LIMIT 1) t,
		LATERAL (SELECT * FROM tuples WHERE study = $1 AND id = t.tuple LIMIT 1) u`, session.Study.ID, session.Annotator.ID, numbers)
	tasks, err := pgx.CollectRows(rows, func(found pgx.CollectableRow) (*study.Task, error) {
		var row taskRow
		err := found.Scan(row.fields()...)
		return new(row.task(session.Annotator.ID)), err
	})
	if err == nil && len(tasks) < len(numbers) {
		return nil, study.ErrNoSuchTask
	}
	return tasks, err
}

func loadTask(ctx context.Context, db querier, session *AnnotatorSession, number int32) (study.Task, error) {
	tasks, err := loadTasks(ctx, db, session, number)
	if err != nil {
		return study.Task{}, err
	}
	return *tasks[0], nil
}

// Task returns one of the session's tasks, with what it shows.
func (s *Store) Task(ctx context.Context, session *AnnotatorSession, number int32) (*study.Task, error) {
	task, err := loadTask(ctx, s.work, session, number)
	if err != nil {
		return nil, err
	}
	return &task, addItemViews(ctx, s.work, session.Study.ID, &task)
}
