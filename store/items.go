package store

import (
	"cmp"
	"context"

	"github.com/jackc/pgx/v5"

	"extrema/internal/study"
)

const activeItemCount = `SELECT count(*) FROM items WHERE study = $1 AND standing = 'active'`

// insertItems stores the ledger's items from the number first on.
func insertItems(ctx context.Context, tx pgx.Tx, l *study.Ledger, first int) error {
	st, items := l.Study, l.Items[first:]
	_, err := tx.CopyFrom(ctx, pgx.Identifier{"items"},
		[]string{"study", "id", "key", "text", "block", "context", "extra", "media", "media_kind", "standing"},
		pgx.CopyFromSlice(len(items), func(i int) ([]any, error) {
			item := &items[i]
			return []any{
				st.ID, first + i, item.ID, item.Text, item.Block, item.Context, append([]string{}, item.Extra...),
				item.Media, string(study.KindOfURL(item.Media)), string(l.Standings[first+i]),
			}, nil
		}))
	if violates(err, "item_key_is_unique") {
		return study.Errorf(study.Conflict, "An item's id appears twice. Give each item an id of its own.")
	}
	return cmp.Or(err, attachMedia(ctx, tx, st.ID))
}

// Items returns a ledger that has only the study and its items, as they were at one moment.
func (s *Store) Items(ctx context.Context, id int64) (l *study.Ledger, err error) {
	err = pgx.BeginTxFunc(ctx, s.db, Snapshot, func(tx pgx.Tx) error {
		st, err := LoadStudy(ctx, tx, id)
		if err == nil {
			l, err = loadItems(ctx, tx, st)
		}
		return err
	})
	return l, err
}

// loadItems returns a ledger that has only the study and its items.
func loadItems(ctx context.Context, db querier, st *study.Study) (*study.Ledger, error) {
	ledger := &study.Ledger{Study: st}
	rows, _ := db.Query(ctx, `
		SELECT key, text, media, block, context, extra, standing FROM items WHERE study = $1 ORDER BY id`, st.ID)
	var item study.Item
	var standing string
	_, err := pgx.ForEachRow(rows, []any{&item.ID, &item.Text, &item.Media, &item.Block, &item.Context, &item.Extra, &standing}, func() error {
		// An item that was added before one of the columns has no cell in it.
		item.Extra = append(item.Extra, make([]string, len(st.ItemColumns)-len(item.Extra))...)
		ledger.Items = append(ledger.Items, item)
		ledger.Standings = append(ledger.Standings, study.Standing(standing))
		return nil
	})
	return ledger, err
}

// itemViewColumns are all that an annotator may see of the item i. A text that only
// repeats the name of the item's file would unblind the study.
const itemViewColumns = `
	CASE WHEN i.text = i.media THEN '' ELSE i.text END, i.context, i.media_kind, i.media_file,
	CASE WHEN i.media_kind <> '' AND i.media_file = '' THEN i.media ELSE '' END`

// ItemViews returns what annotators see of the items with the given numbers.
func (s *Store) ItemViews(ctx context.Context, id int64, items []int32) ([]study.ItemView, error) {
	return itemViews(ctx, s.work, id, items)
}

func itemViews(ctx context.Context, db querier, id int64, items []int32) ([]study.ItemView, error) {
	return queryStructs[study.ItemView](ctx, db, `
		SELECT `+itemViewColumns+` FROM unnest($2::integer[]) WITH ORDINALITY AS shown (item, place),
		LATERAL (SELECT * FROM items WHERE study = $1 AND id = shown.item LIMIT 1) i ORDER BY place`, id, items)
}

// addItemViews gives tasks what they show, in one query.
func addItemViews(ctx context.Context, db querier, id int64, tasks ...*study.Task) error {
	var items []int32
	for _, task := range tasks {
		items = append(items, task.Shown...)
	}
	views, err := itemViews(ctx, db, id, items)
	if err != nil || len(views) < len(items) {
		return cmp.Or(err, errNoSuchStudy)
	}
	for _, task := range tasks {
		task.Items, views = views[:len(task.Shown)], views[len(task.Shown):]
	}
	return nil
}

// Sample returns a task like those that annotators get, which nobody holds.
func (s *Store) Sample(ctx context.Context, st *study.Study) (*study.Task, error) {
	task := &study.Task{Purpose: study.Work}
	err := s.db.QueryRow(ctx, `
		WITH offered AS NOT MATERIALIZED (SELECT id, items FROM tuples WHERE study = $1 AND purpose = 'work' AND NOT retired)
		SELECT items FROM offered WHERE id >= (SELECT floor(min(id) + random() * (max(id) - min(id) + 1))::integer FROM offered) ORDER BY id LIMIT 1`, st.ID).Scan(&task.Shown)
	if err != nil {
		return nil, orElse(err, study.Errorf(study.NotFound, "The study has no tuples to show."))
	}
	task.Items, err = s.ItemViews(ctx, st.ID, task.Shown)
	return task, err
}
