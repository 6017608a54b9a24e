package store

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"extrema/internal/study"
	"extrema/scoring"
)

// A Follower keeps a study's ledger current by reading only the answers written
// since its last read. It is not safe for concurrent use.
type Follower struct {
	store *Store
	id    int64
	// ledger has everyone's answers, and people is the people's part of it.
	ledger, people *study.Ledger
	// horizon is the oldest transaction that was unfinished at the last read. Later
	// ones are read again, so a slow commit is never missed.
	horizon uint64
	// entryOf gives, by annotator id and task number, 1 + the index of the task's entries.
	entryOf map[int32][]int32
	// tuples holds, by id, what an entry takes from its tuple.
	tuples []tupleTraits
}

// Follow returns a follower of a study, which has read nothing yet.
func (s *Store) Follow(id int64) *Follower { return &Follower{store: s, id: id} }

// Ledger returns the study with every person and their answers as committed before the call;
// Ledger.Of adds the models. It returns the same ledger as last time if nothing has changed.
func (f *Follower) Ledger(ctx context.Context) (*study.Ledger, error) {
	before := f.ledger
	err := pgx.BeginTxFunc(ctx, f.store.db, Snapshot, func(tx pgx.Tx) error { return f.catchUp(ctx, tx) })
	if err != nil {
		f.ledger, f.people = nil, nil // It may be half updated.
	} else if f.ledger != before {
		f.people = f.ledger.Of(study.People.Has)
	}
	return f.people, err
}

func (f *Follower) catchUp(ctx context.Context, tx pgx.Tx) error {
	var revision int64
	var answers int
	var oldestRunning, newestWritten uint64
	err := tx.QueryRow(ctx, `
		SELECT revision, (SELECT coalesce(sum(practised + answered), 0) FROM annotators WHERE study = $1),
		       pg_snapshot_xmin(pg_current_snapshot()),
		       coalesce((SELECT max(written) FROM tasks WHERE study = $1 AND written IS NOT NULL), '0')
		FROM studies WHERE id = $1`, f.id).Scan(&revision, &answers, &oldestRunning, &newestWritten)
	if err != nil {
		return orElse(err, errNoSuchStudy)
	}
	current := f.ledger != nil && f.ledger.Study.Revision == revision
	if current {
		err = f.readAnswers(ctx, tx)
	}
	// The count differs only if the database has gone back in time, as after a restore.
	if err == nil && (!current || answers != len(f.ledger.Entries[0])) {
		err = f.startOver(ctx, tx)
	}
	// After a crash, Postgres may use the ids of transactions that wrote nothing again.
	f.horizon = min(oldestRunning, newestWritten+1)
	return err
}

// LoadLedger reads all that a study has collected, as a transaction sees it.
func LoadLedger(ctx context.Context, tx pgx.Tx, id int64) (*study.Ledger, error) {
	f := &Follower{id: id}
	err := f.startOver(ctx, tx)
	return f.ledger, err
}

func (f *Follower) startOver(ctx context.Context, tx pgx.Tx) error {
	st, err := LoadStudy(ctx, tx, f.id)
	if err != nil {
		return err
	}
	if f.ledger, err = loadItems(ctx, tx, st); err != nil {
		return err
	}
	if f.ledger.Prompts, err = loadPrompts(ctx, tx, f.id); err != nil {
		return err
	}
	f.ledger.Entries = make([][]study.Entry, len(st.Dimensions))
	f.horizon, f.entryOf, f.tuples = 0, map[int32][]int32{}, nil
	return f.readAnswers(ctx, tx)
}

// readAnswers moves on to a ledger that has the answers since the horizon. Others
// may still be reading the old one, so its entries are appended to, or copied.
func (f *Follower) readAnswers(ctx context.Context, tx pgx.Tx) (err error) {
	old, next := f.ledger, *f.ledger
	next.Entries = slices.Clone(old.Entries)
	if next.Annotators, err = loadAnnotators(ctx, tx, f.id); err != nil {
		return err
	}
	if f.tuples, err = appendTupleTraits(ctx, tx, f.id, f.tuples); err != nil {
		return err
	}
	answers := 0
	for i := range next.Annotators {
		answers += next.Annotators[i].Practised + next.Annotators[i].Answered
	}
	for dimension, entries := range next.Entries {
		next.Entries[dimension] = slices.Grow(entries, max(0, answers-len(entries)))
	}
	revised := false
	err = f.scanEntries(ctx, tx, next.Annotators, func(annotator int32, dimension int, entry study.Entry) {
		indexes, entries := f.entryOf[annotator], &next.Entries[dimension]
		if int(entry.Number) >= len(indexes) || indexes[entry.Number] == 0 {
			*entries = append(*entries, entry)
		} else if i := indexes[entry.Number] - 1; !(*entries)[i].SameJudgment(&entry) {
			*entries, revised = slices.Clone(*entries), true
			(*entries)[i] = entry
		}
	})
	if err != nil {
		return err
	}
	had := len(old.Entries[0])
	if revised || len(next.Entries[0]) > had || !reflect.DeepEqual(next.Annotators, old.Annotators) {
		f.ledger = &next
		f.indexEntriesFrom(had)
	}
	return nil
}

// indexEntriesFrom puts the newest entries in order of arrival, and notes where each is.
func (f *Follower) indexEntriesFrom(first int) {
	for _, entries := range f.ledger.Entries {
		slices.SortFunc(entries[first:], func(a, b study.Entry) int {
			return cmp.Or(cmp.Compare(a.Place, b.Place), cmp.Compare(a.At, b.At), cmp.Compare(a.Number, b.Number), cmp.Compare(a.Annotator, b.Annotator))
		})
	}
	for i := first; i < len(f.ledger.Entries[0]); i++ {
		entry := &f.ledger.Entries[0][i]
		annotator := f.ledger.Annotators[entry.Annotator].ID
		indexes := grownTo(f.entryOf[annotator], entry.Number)
		indexes[entry.Number] = int32(i) + 1
		f.entryOf[annotator] = indexes
	}
}

// grownTo returns s, extended with zero values until it has the given index.
func grownTo[T any](s []T, index int32) []T {
	return append(s, make([]T, max(0, int(index)+1-len(s)))...)
}

type tupleTraits struct {
	status study.Status
	half   uint8
}

// appendTupleTraits adds those of the tuples that traits does not reach yet.
// Reading them apart is much faster than joining them to every task.
func appendTupleTraits(ctx context.Context, db querier, id int64, traits []tupleTraits) ([]tupleTraits, error) {
	// Most have the zero traits. The last is read to say how far they reach.
	rows, _ := db.Query(ctx, `
		SELECT id, purpose, half FROM tuples WHERE study = $1 AND id >= $2
		AND (purpose <> 'work' OR half <> 0 OR id = (SELECT max(id) FROM tuples WHERE study = $1))`, planEachTime, id, len(traits))
	statusOf := map[study.Purpose]study.Status{study.Test: study.TestAnswer, study.Practice: study.PracticeAnswer}
	var tuple int32
	var purpose string
	var half int16
	_, err := pgx.ForEachRow(rows, []any{&tuple, &purpose, &half}, func() error {
		traits = grownTo(traits, tuple)
		traits[tuple] = tupleTraits{status: statusOf[study.Purpose(purpose)], half: uint8(half)}
		return nil
	})
	return traits, err
}

// planEachTime is for statements whose best plan depends on the size of a study, or of what they read.
const planEachTime = pgx.QueryExecModeCacheDescribe

// scanEntries calls yield for each dimension of each answer since the horizon,
// with the id of its annotator.
func (f *Follower) scanEntries(ctx context.Context, tx pgx.Tx, annotators []study.Annotator,
	yield func(annotator int32, dimension int, entry study.Entry),
) error {
	indexOf := make(map[int32]int32, len(annotators))
	for i := range annotators {
		indexOf[annotators[i].ID] = int32(i)
	}
	var annotator int32
	var shown pgtype.FlatArray[int32]
	var leased, answered pgtype.Timestamptz
	var surplus bool
	var entry study.Entry
	fields := []any{&annotator, &entry.Number, &entry.Tuple, &entry.Place, &shown, &surplus, &leased, &answered}
	// Elements cost both sides far less than the arrays that hold them.
	judgments, columns := make([]struct {
		best, worst int16
		rating      float64
	}, len(f.ledger.Entries)), ""
	for i := range judgments {
		columns += fmt.Sprintf(", coalesce(best[%d], %d::smallint), coalesce(worst[%[1]d], %[2]d::smallint), coalesce(ratings[%[1]d], 'NaN')", i+1, scoring.None)
		fields = append(fields, &judgments[i].best, &judgments[i].worst, &judgments[i].rating)
	}
	rows, _ := tx.Query(ctx, `
		SELECT annotator, number, tuple, coalesce(place_in_file, $3), shown, surplus, leased_at, answered_at`+columns+`
		FROM tasks WHERE study = $1 AND written >= $2`, planEachTime, f.id, f.horizon, study.NotImported)
	_, err := pgx.ForEachRow(rows, fields, func() error {
		traits := f.tuples[entry.Tuple]
		entry.Annotator, entry.Half, entry.Stored = indexOf[annotator], traits.half, traits.status
		entry.Size = int8(copy(entry.Items[:], shown))
		entry.At, entry.Millis = timingOf(leased, answered)
		if surplus {
			entry.Stored = study.Surplus
		}
		for dimension, j := range judgments {
			entry.Best, entry.Worst, entry.Rating = int8(j.best), int8(j.worst), j.rating
			yield(annotator, dimension, entry)
		}
		return nil
	})
	return err
}

// timingOf returns an entry's At and Millis.
func timingOf(leased, answered pgtype.Timestamptz) (at int64, millis int32) {
	const longest = 2e9
	inMillis := func(micros int64) int64 { return int64(math.RoundToEven(float64(micros) / 1000)) }
	if answered.Valid {
		at = inMillis(answered.Time.UnixMicro())
	}
	if answered.Valid && leased.Valid {
		millis = int32(min(inMillis(answered.Time.UnixMicro()-leased.Time.UnixMicro()), longest))
	}
	return at, millis
}
