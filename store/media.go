package store

import (
	"context"
	"crypto/rand"
	"io"
	"maps"
	"slices"

	"github.com/jackc/pgx/v5"

	"extrema/internal/importer/media"
	"extrema/internal/study"
)

// AddMedia stores files, all or none, for the items that name them.
func (s *Store) AddMedia(ctx context.Context, id int64, files []media.File) error {
	return s.changeStudy(ctx, id, func(tx pgx.Tx, st *study.Study) error { return insertMedia(ctx, tx, st, files) })
}

func insertMedia(ctx context.Context, tx pgx.Tx, st *study.Study, files []media.File) error {
	if len(files) == 0 {
		return nil
	}
	stored, err := mediaIDs(ctx, tx, st.ID)
	if err != nil {
		return err
	}
	for _, file := range files {
		content, contentType, err := file.Read()
		if err != nil {
			return err
		}
		if old, exists := stored[file.Name]; exists {
			err = replaceMedia(ctx, tx, st, old, file.Name, contentType, content)
		} else {
			_, err = tx.Exec(ctx, `INSERT INTO media VALUES ($1, $2, $3, $4, $5)`, st.ID, rand.Text(), file.Name, contentType, content)
		}
		if err != nil {
			return err
		}
	}
	return attachMedia(ctx, tx, st.ID)
}

// replaceMedia gives a file other content, under a new id, since browsers keep the old.
func replaceMedia(ctx context.Context, tx pgx.Tx, st *study.Study, old, name, contentType string, content []byte) error {
	var same, shown bool
	err := tx.QueryRow(ctx, `
		SELECT content = $3, content <> $3 AND EXISTS (
			SELECT FROM tasks WHERE study = $1 AND place_in_file IS NULL
			AND shown && ARRAY(SELECT id FROM items WHERE study = $1 AND media_file = $2))
		FROM media WHERE study = $1 AND id = $2`, st.ID, old, content).Scan(&same, &shown)
	switch {
	case err != nil || same:
		return err
	case shown:
		return study.Errorf(study.Conflict, "Annotators have had %s, so it cannot be replaced. Withdraw its item, and add the new file under another name.", name)
	case st.State == study.Open:
		return study.Errorf(study.Conflict, "The study has another file named %s. To replace it, pause the study first.", name)
	}
	return exec(ctx, tx, `
		WITH detached AS (UPDATE items SET media_file = '', media_kind = '' WHERE study = $1 AND media_file = $2)
		UPDATE media SET id = $3, content_type = $4, content = $5 WHERE study = $1 AND id = $2`, st.ID, old, rand.Text(), contentType, content)
}

// mediaIDs returns the id of each of a study's files by its name.
func mediaIDs(ctx context.Context, tx pgx.Tx, id int64) (ids map[string]string, err error) {
	err = tx.QueryRow(ctx, `SELECT jsonb_object_agg(name, id) FROM media WHERE study = $1`, id).Scan(&ids)
	return ids, err
}

// attachMedia points each item that names an uploaded file at it. An item keeps the file that it has.
func attachMedia(ctx context.Context, tx pgx.Tx, id int64) error {
	ids, err := mediaIDs(ctx, tx, id)
	if err != nil || len(ids) == 0 {
		return err
	}
	named, err := queryValues[string](ctx, tx, `SELECT media FROM items WHERE study = $1 AND media <> '' AND (media_kind = '' OR media_file <> '')`, id)
	if err != nil {
		return err
	}
	fileOf := media.Match(named, slices.Collect(maps.Keys(ids)))
	for name, file := range fileOf {
		fileOf[name] = ids[file]
	}
	// Not a join, since the planner knows nothing yet of the rows that were just copied in.
	return exec(ctx, tx, `
		UPDATE items i SET media_file = $2::jsonb ->> i.media,
			media_kind = (SELECT split_part(content_type, '/', 1) FROM media WHERE study = $1 AND id = $2::jsonb ->> i.media)
		WHERE study = $1 AND media_kind = '' AND $2::jsonb ? i.media`, id, fileOf)
}

// MissingMedia returns the names of the files that items still lack.
func (s *Store) MissingMedia(ctx context.Context, id int64) ([]string, error) {
	return missingMedia(ctx, s.db, id)
}

func missingMedia(ctx context.Context, db querier, id int64) ([]string, error) {
	return queryValues[string](ctx, db, `
		SELECT DISTINCT media FROM items WHERE study = $1 AND media <> '' AND media_kind = '' AND standing <> 'withdrawn' ORDER BY media`, id)
}

// checkMediaPresent refuses an open study in which annotators would meet an item without its file.
func checkMediaPresent(ctx context.Context, db querier, st *study.Study) error {
	if st.State != study.Open {
		return nil
	}
	missing, err := missingMedia(ctx, db, st.ID)
	if err == nil && len(missing) > 0 {
		return study.Errorf(study.Conflict, "Items name files that are not uploaded (%d, such as %q). Upload them on the Items page first.", len(missing), missing[0])
	}
	return err
}

// OpenMedia returns a file's type and a reader that fetches only the parts asked for.
func (s *Store) OpenMedia(ctx context.Context, id int64, file string) (contentType string, content io.ReadSeeker, err error) {
	var size int64
	err = s.work.QueryRow(ctx, `SELECT content_type, octet_length(content) FROM media WHERE study = $1 AND id = $2`, planEachTime, id, file).Scan(&contentType, &size)
	if err != nil {
		return "", nil, orElse(err, study.Errorf(study.NotFound, "The study has no such file."))
	}
	fetch := func(from int64, length int) (part []byte, err error) {
		err = s.work.QueryRow(ctx, `SELECT substring(content FROM $3 + 1 FOR $4) FROM media WHERE study = $1 AND id = $2`, planEachTime, id, file, from, length).Scan(&part)
		return part, err
	}
	return contentType, io.NewSectionReader(&mediaReader{fetch: fetch}, 0, size), nil
}

// mediaPart is how much of a file is fetched and held at a time.
const mediaPart = 512 << 10

// A mediaReader holds no connection between its fetches, however slow the browser.
type mediaReader struct {
	fetch func(from int64, length int) ([]byte, error)
	start int64
	part  []byte
}

func (m *mediaReader) ReadAt(p []byte, offset int64) (n int, err error) {
	if offset < m.start || offset+int64(len(p)) > m.start+int64(len(m.part)) {
		m.start = offset
		if m.part, err = m.fetch(offset, max(mediaPart, len(p))); err != nil {
			return 0, err
		}
	}
	return copy(p, m.part[offset-m.start:]), nil
}
