package store

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"extrema/internal/design"
	"extrema/internal/study"
)

// These statements take their rows as JSON, since Postgres has no arrays of arrays. They update a row
// through its ctid: a join by key could be planned as a scan while the table is small, and then be kept.
// A ctid holds because its row, or that row's annotator, is locked.

type answerRow struct {
	Study     int64     `json:"study"`
	Annotator int32     `json:"annotator"`
	Number    int32     `json:"number"`
	Passed    bool      `json:"passed"`
	Surplus   bool      `json:"surplus"`
	Best      []int16   `json:"best,omitempty"`
	Worst     []int16   `json:"worst,omitempty"`
	Ratings   []float64 `json:"ratings,omitempty"`
}

const storeAnswers = `
	UPDATE tasks t SET answered_at = now(), written = pg_current_xact_id(),
		passed = g.passed, surplus = g.surplus, best = g.best, worst = g.worst, ratings = g.ratings
	FROM jsonb_to_recordset($1) AS g (
		study bigint, annotator integer, number integer, passed boolean, surplus boolean, best smallint[], worst smallint[], ratings float8[]),
	LATERAL (SELECT ctid FROM tasks WHERE study = g.study AND annotator = g.annotator AND number = g.number LIMIT 1) found
	WHERE t.ctid = found.ctid`

type annotatorRow struct {
	Study int64   `json:"study"`
	ID    int32   `json:"id"`
	Lease float64 `json:"lease"`
	// Task is the number of the one that they answered. Tally is what that adds to practised, answered, tested and passed.
	Task  int32  `json:"task,omitempty"`
	Tally [4]int `json:"tally"`
	// Bookmark has the epoch, taken and tuple. It is there, with Met, if they get a new task.
	Bookmark []int64 `json:"bookmark,omitempty"`
	Met      []byte  `json:"met,omitempty"`
}

// updateAnnotators also lets a survey's respondent keep their place with each answer.
const updateAnnotators = `
	UPDATE annotators a SET
		practised = practised + tally[1], answered = answered + tally[2], tested = tested + tally[3], passed = passed + tally[4],
		place_ends = CASE WHEN version > 0 AND task IS NOT NULL THEN now() + make_interval(secs => lease) ELSE place_ends END,
		lease_ends = CASE WHEN bookmark IS NOT NULL THEN now() + make_interval(secs => lease) WHEN last_task <> task THEN lease_ends END,
		last_task = last_task + (bookmark IS NOT NULL)::integer,
		outcome = CASE WHEN bookmark IS NULL THEN outcome ELSE '' END,
		met_items = CASE WHEN bookmark IS NULL THEN met_items ELSE decode(met, 'base64') END,
		bookmark_epoch = coalesce(bookmark[1], bookmark_epoch), bookmark_taken = coalesce(bookmark[2], bookmark_taken),
		bookmark_tuple = coalesce(bookmark[3], bookmark_tuple)
	FROM jsonb_to_recordset($1) AS g (study bigint, id integer, lease float8, task integer, tally integer[], bookmark bigint[], met text),
	LATERAL (SELECT ctid FROM annotators WHERE study = g.study AND id = g.id LIMIT 1) found
	WHERE a.ctid = found.ctid`

type taskToLease struct {
	Study     int64   `json:"study"`
	Annotator int32   `json:"annotator"`
	Number    int32   `json:"number"`
	Tuple     int32   `json:"tuple"`
	Work      bool    `json:"work"`
	Shown     []int32 `json:"shown"`
}

// leaseTasks makes the tasks, takes a place for each that is work, and returns what they show.
const leaseTasks = `
	WITH g AS MATERIALIZED (
		SELECT * FROM ROWS FROM (jsonb_to_recordset($1) AS (study bigint, annotator integer, number integer, tuple integer, work boolean, shown integer[]))
		WITH ORDINALITY),
	places AS (
		UPDATE tuples u SET taken = taken + more.places
		FROM (SELECT study, tuple, count(*) AS places FROM g WHERE work GROUP BY study, tuple) more,
		LATERAL (SELECT ctid FROM tuples WHERE study = more.study AND id = more.tuple LIMIT 1) found
		WHERE u.ctid = found.ctid),
	made AS (
		INSERT INTO tasks (study, annotator, number, tuple, leased_at, shown) SELECT study, annotator, number, tuple, now(), shown FROM g)
	SELECT g.ordinality - 1, place - 1, ` + itemViewColumns + ` FROM g, unnest(shown) WITH ORDINALITY AS s (item, place),
	LATERAL (SELECT * FROM items WHERE study = g.study AND id = s.item LIMIT 1) i`

// writeExchanges stores what the current ones have. Their annotators and their next tuples are locked.
func (s *Store) writeExchanges(ctx context.Context, tx pgx.Tx, group []*exchange) error {
	var answers []answerRow
	var annotators []annotatorRow
	var leases []taskToLease
	var leased []*study.Task
	var last []statement
	for _, e := range group {
		if !e.current || e.answered == nil && e.next == nil {
			continue
		}
		st := e.session.Study
		row := annotatorRow{Study: st.ID, ID: e.session.Annotator.ID, Lease: st.Settings.Lease().Seconds()}
		if task := e.answered; task != nil {
			var more study.Tally
			more.Add(task.Purpose, task.Passes(task.Answer))
			row.Task, row.Tally = task.Number, [4]int{more.Practised, more.Answered, more.Tested, more.Passed}
			record := st.Record(task.Answer)
			answers = append(answers, answerRow{st.ID, row.ID, task.Number, more.Passed > 0, e.surplus, record.Best, record.Worst, record.Ratings})
		}
		if task := e.next; task != nil {
			row.Bookmark = []int64{e.session.epoch, int64(e.bookmark.taken), int64(e.bookmark.tuple)}
			if design.ComposesOnDemand(st) {
				row.Met = e.session.metItems()[:]
			}
			task.Items = make([]study.ItemView, len(task.Shown))
			leases, leased = append(leases, taskToLease{st.ID, row.ID, task.Number, task.Tuple, task.Purpose == study.Work, task.Shown}), append(leased, task)
		} else {
			last = append(last, s.supplyOf(st).afterLastTask(&e.session)...)
		}
		annotators = append(annotators, row)
	}

	var writes pgx.Batch
	updateEach(&writes, storeAnswers, answers)
	updateEach(&writes, updateAnnotators, annotators)
	if len(leases) > 0 {
		writes.Queue(leaseTasks, leases).Query(func(rows pgx.Rows) error {
			var task, place int
			var view study.ItemView
			_, err := pgx.ForEachRow(rows, []any{&task, &place, &view.Text, &view.Context, (*string)(&view.Kind), &view.File, &view.URL}, func() error {
				leased[task].Items[place] = view
				return nil
			})
			return err
		})
	}
	for _, after := range last {
		writes.Queue(after.sql, after.args...)
	}
	return tx.SendBatch(ctx, &writes).Close()
}

// updateEach fails unless the statement finds every row, so that no answer is acknowledged unstored.
func updateEach[Row any](writes *pgx.Batch, sql string, rows []Row) {
	if len(rows) == 0 {
		return
	}
	writes.Queue(sql, rows).Exec(func(tag pgconn.CommandTag) error {
		if tag.RowsAffected() != int64(len(rows)) {
			return fmt.Errorf("updated %d of %d rows", tag.RowsAffected(), len(rows))
		}
		return nil
	})
}
