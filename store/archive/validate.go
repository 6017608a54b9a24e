package archive

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"extrema/internal/design"
	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/store"
)

// A flaw is something that the store never writes and no constraint forbids, which would trip
// up loading the study or which loading does not show. rows selects the rows that have it.
// The study's own rules are applied once it is loaded.
type flaw struct{ what, rows string }

// theStudy takes the fewest and the most items that a tuple may have.
const theStudy = `
	WITH s AS MATERIALIZED (
		SELECT $1::integer AS fewest, $2::integer AS most, jsonb_array_length(dimensions) AS dimensions, cardinality(item_columns) AS columns,
		       (SELECT count(*) FROM items)::integer AS items FROM studies)`

var flaws = []flaw{
	{"its items are not numbered without gaps", `items, s WHERE id >= s.items`},
	{"an item has more cells than there are columns", `items, s WHERE cardinality(extra) > s.columns`},
	{"an item's media are neither a web address nor one of its files", `items WHERE CASE
		WHEN media_file <> '' THEN media_file NOT IN (SELECT id FROM media) ELSE media_kind <> '' AND media !~* '^https?://' END`},
	{"a file is no image, sound or video", `media WHERE id !~ '^[\w-]+$' OR content_type !~ '^(image|audio|video)/[\w.-]+$'`},
	// A Follower keeps an array as long as the highest number.
	{"a tuple's number is out of range", `tuples WHERE id NOT BETWEEN 0 AND 50000000`},
	{"an annotator's number is out of range", `(SELECT id FROM annotators UNION SELECT last_erased FROM studies) a
		WHERE id NOT BETWEEN 0 AND 1000000000`},
	{"an annotator's tasks are not numbered without gaps", `tasks GROUP BY annotator HAVING min(number) <> 1 OR max(number) <> count(*)`},
	// A Follower reserves room for as many answers as they are said to have given.
	{"its annotators have more answers than it has tasks", `annotators
		HAVING sum(abs(practised::bigint) + abs(answered::bigint)) > (SELECT count(*) FROM tasks)`},
	{"a tuple does not fit the study's items", `tuples u, s WHERE 0 > ANY (u.items) OR s.items <= ANY (u.items)
		OR cardinality(u.items) NOT BETWEEN s.fewest AND s.most`},
	{"a tuple is both in use and out of it", `tuples WHERE retired <> (shelved OR dropped)`},
	{"a test is queued as work", `tuples WHERE purpose <> 'work' AND wanted <> 0`},
	{"a task does not show its tuple", `tasks t JOIN tuples u ON u.id = t.tuple
		WHERE NOT (shown @> u.items AND shown <@ u.items AND cardinality(shown) = cardinality(u.items))`},
	{"an answer does not fit the study's questions", `tasks, s WHERE CASE
		WHEN written IS NULL THEN worst IS NOT NULL OR answered_at IS NOT NULL
		WHEN ratings IS NOT NULL THEN cardinality(ratings) <> s.dimensions OR best IS NOT NULL OR worst IS NOT NULL
		ELSE (cardinality(best), cardinality(worst)) IS DISTINCT FROM (s.dimensions, s.dimensions) OR -2 > ANY (best) OR -2 > ANY (worst)
			OR array_positions(best, -2) <> array_positions(worst, -2) END`}, // A tie is −2 in both.
	{"a model's answer waits for a person's place", `tasks t JOIN annotators a ON a.id = t.annotator WHERE t.surplus AND a.kind = 'model'`},
	{"an answer came weeks before its task", `tasks WHERE answered_at < leased_at - interval '20 days'`},
}

// valueFlaws are the values of a table's types that Postgres has and Go has not.
func (t table) valueFlaws() (found []flaw) {
	for i, column := range t.Columns {
		var condition string
		if strings.HasSuffix(t.Types[i], "[]") {
			condition = `CASE WHEN array_ndims(%[1]s) > 1 OR array_lower(%[1]s, 1) <> 1 THEN true ELSE array_position(%[1]s, NULL) IS NOT NULL END`
		} else if strings.HasPrefix(t.Types[i], "timestamp") {
			condition = `%[1]s NOT BETWEEN '0001-01-01' AND '9999-12-31'`
		} else {
			continue
		}
		found = append(found, flaw{t.Name + "." + column + " has an impossible value", t.String() + ` WHERE ` + fmt.Sprintf(condition, quoted(column))})
	}
	return found
}

// checkStudy returns the one staged study, if all its rows are such as the store writes.
func (s *stage) checkStudy(ctx context.Context) (*study.Study, error) {
	rows, _ := s.tx.Query(ctx, `SELECT id FROM studies`)
	id, err := pgx.CollectExactlyOneRow(rows, pgx.RowTo[int64])
	if err != nil {
		return nil, unreadable("study", err)
	}
	st, err := store.LoadStudy(ctx, s.tx, id)
	if err == nil {
		err = st.Validate()
	}
	if err != nil {
		return nil, unreadable("settings", err)
	}
	fewest, most := st.TupleSizes()
	for _, f := range slices.Concat(append(lists.Map(s.tables, table.valueFlaws), flaws)...) {
		// Counted, since the planner would bet that EXISTS finds a row early.
		var found int
		if err := s.tx.QueryRow(ctx, theStudy+` SELECT count(*) FROM (SELECT FROM `+f.rows+`) flawed`, fewest, most).Scan(&found); err != nil {
			return nil, err
		} else if found > 0 {
			return nil, damaged("%s", f.what)
		}
	}
	ledger, err := store.LoadLedger(ctx, s.tx, id)
	if err != nil {
		return nil, unreadable("annotators", err)
	}
	if err := cmp.Or(unreadable("data", ledger.CheckStored()), unreadable("design", design.CheckSupply(ledger))); err != nil {
		return nil, err
	}
	return st, unreadable("tests", checkAnswerKeys(ctx, s.tx, st))
}

func unreadable(part string, err error) error {
	if err == nil || store.IsAway(err) {
		return err
	}
	return damaged("its %s cannot be used (%.300s)", part, strings.TrimSuffix(err.Error(), "."))
}

func checkAnswerKeys(ctx context.Context, tx pgx.Tx, st *study.Study) error {
	// A dropped tuple of a draft may be from before its questions changed, but then nobody has had it.
	rows, _ := tx.Query(ctx, `
		SELECT items, answer_key, NOT dropped OR id IN (SELECT tuple FROM tasks) FROM tuples WHERE purpose <> 'work'`)
	var items []int32
	var key *study.AnswerKey
	var used bool
	_, err := pgx.ForEachRow(rows, []any{&items, &key, &used}, func() error {
		if key == nil || used && len(key.Expected) != len(st.Dimensions) || !key.Fits(items) {
			return study.Errorf(study.Invalid, "a right answer does not fit its tuple")
		}
		key = nil
		return nil
	})
	return err
}
