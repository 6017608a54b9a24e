package store

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/jackc/pgx/v5"

	"extrema/internal/design"
)

// notYetShown is true if the annotator $2 of the study $1 has not had the tuple q.
// Its ORDER BY holds the planner to the one index that answers in a single probe.
const notYetShown = `
	(SELECT true FROM tasks WHERE study = $1 AND tuple = q.id AND annotator = $2 ORDER BY repetition LIMIT 1) IS NULL`

// A queuePlace orders tuples: the least judged first, then by number.
type queuePlace struct{ taken, tuple int32 }

var topOfQueue, endOfQueue = queuePlace{0, -1}, queuePlace{math.MaxInt32, 0}

func (p queuePlace) compare(other queuePlace) int {
	return cmp.Or(cmp.Compare(p.taken, other.taken), cmp.Compare(p.tuple, other.tuple))
}

// lockHead locks the first $5 tuples after the place ($3, $4) that any of the annotators $2 has not had. To say who has
// had each, it reads the tuple's tasks or probes for each annotator, whichever is less. BETWEEN holds it to the tuples' index.
//
// It locks through a second reference, u, so that a tuple which someone took a moment ago is passed
// over: locking q itself would take it again, ahead of tuples with fewer judgments. When Postgres locks a
// row that has changed since the statement began, it checks the join again, with the new u and
// the old q, and "u.taken = q.taken" then fails. The "+ 0" hides that equality from the
// planner, which could otherwise use it to find u through the queue's index, not by its key.
const lockHead = `
	SELECT q.taken, q.id, u.wanted, q.items, had
	FROM tuples q JOIN tuples u ON u.study = q.study AND u.id = q.id AND u.taken + 0 = q.taken,
	LATERAL (SELECT CASE WHEN q.taken < 4 * cardinality($2::integer[])
		THEN ARRAY(SELECT annotator FROM tasks WHERE study = $1 AND tuple BETWEEN q.id AND q.id ORDER BY tuple)
		ELSE ARRAY(SELECT who FROM unnest($2) who WHERE (
			SELECT true FROM tasks WHERE study = $1 AND tuple = q.id AND annotator = who ORDER BY repetition LIMIT 1))
		END OFFSET 0) shown (had)
	WHERE q.study = $1 AND q.taken < q.wanted AND NOT q.retired AND (q.taken, q.id) > ($3, $4) AND NOT had @> $2
	ORDER BY q.taken, q.id LIMIT $5
	FOR NO KEY UPDATE OF u SKIP LOCKED`

type queuedTuple struct {
	queuePlace
	wanted     int32
	items, had []int32
}

// findWork locks the head of the queue, from the earliest bookmark on, and deals it out.
func (queueSupply) findWork(reads *pgx.Batch, claims []*exchange) {
	st, from, annotators := claims[0].session.Study, endOfQueue, make([]int32, len(claims))
	for i, e := range claims {
		if annotators[i] = e.session.Annotator.ID; e.session.bookmark.compare(from) < 0 {
			from = e.session.bookmark
		}
	}
	choices := 1
	if design.ComposesOnDemand(st) {
		choices = design.ChoiceOfTuples
	}
	// An eighth is spare, since the last to be dealt may have had what is left.
	length := len(claims) + len(claims)/8 + choices - 1
	reads.Queue(lockHead, st.ID, annotators, from.taken, from.tuple, length).Query(func(rows pgx.Rows) error {
		head, err := pgx.CollectRows(rows, func(row pgx.CollectableRow) (*queuedTuple, error) {
			t := new(queuedTuple)
			return t, row.Scan(&t.taken, &t.tuple, &t.wanted, &t.items, &t.had)
		})
		end := endOfQueue
		if len(head) == length {
			end = head[length-1].queuePlace
		}
		for _, e := range claims {
			if e.mayClaim {
				dealFrom(head, end, choices, e)
			}
		}
		return err
	})
}

// dealFrom gives an annotator one of the first tuples that they have not had, and moves it down the head.
// Beyond the end, tuples that are not in the head may come first. The bookmark stays before any that they pass over.
func dealFrom(head []*queuedTuple, end queuePlace, choices int, e *exchange) {
	var open []*queuedTuple
	var offered []design.Tuple
	for _, t := range head {
		if len(open) < choices && t.taken < t.wanted && t.compare(end) <= 0 && !slices.Contains(t.had, e.session.Annotator.ID) {
			open, offered = append(open, t), append(offered, design.Tuple{Items: t.items})
		}
	}
	if len(open) == 0 {
		return
	}
	chosen := open[e.session.metItems().Choose(offered)]
	e.bookmark = queuePlace{open[0].taken, open[0].tuple - 1}
	e.offer(chosen.tuple, shuffled(chosen.items))
	chosen.taken++
	slices.SortFunc(head, func(a, b *queuedTuple) int { return a.compare(b.queuePlace) })
}

// findGold takes practice tuples in order and tests at random. A survey's respondent gets none after their last screen.
func findGold(reads *pgx.Batch, e *exchange) {
	reads.Queue(`
		SELECT id, items FROM tuples q
		WHERE study = $1 AND purpose <> 'work' AND purpose = $3 AND NOT retired AND `+notYetShown+`
		  AND ($4 = 0 OR (SELECT true FROM tuples q WHERE study = $1 AND version > 0 AND version = $4 AND `+notYetShown+` ORDER BY version, id LIMIT 1))
		ORDER BY CASE WHEN purpose = 'test' THEN random() END, id LIMIT 1`,
		e.session.Study.ID, e.session.Annotator.ID, string(e.wanted), e.session.Annotator.Version).QueryRow(func(row pgx.Row) error {
		var tuple int32
		var items []int32
		err := row.Scan(&tuple, &items)
		if err == nil && e.mayClaim {
			e.offer(tuple, shuffled(items))
		}
		return orElse(err, nil)
	})
}

func shuffled(items []int32) []int32 {
	items = slices.Clone(items)
	rand.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items
}
