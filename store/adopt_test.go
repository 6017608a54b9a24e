package store_test

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"extrema/internal/study"
	"extrema/internal/testkit/storetest"
	"extrema/store/archive"
)

func archiveOf(t testing.TB, db *storetest.DB, id int64) []byte {
	t.Helper()
	var file bytes.Buffer
	require.NoError(t, archive.WriteStudy(t.Context(), db.Store, id, true, &file))
	return file.Bytes()
}

func TestAnArchivedStudyIsTheSameOnAnotherServer(t *testing.T) {
	t.Parallel()
	here, there := storetest.New(t), storetest.New(t)
	simulateEverything(t, here)
	there.NewStudy(10)
	exports, copies := exportsOf(t, here), map[int64]int64{}
	for id := range exports {
		var err error
		copies[id], err = archive.Adopt(t.Context(), there.Store, there.Admin.ID, readArchive(t, archiveOf(t, here, id)))
		require.NoError(t, err, "study %d", id)
	}
	adopted := exportsOf(t, there)
	for id := range exports {
		if id == 3 {
			// Each server goes on composing the adaptive study's tuples.
			delete(exports[id], "tuples")
			delete(adopted[copies[id]], "tuples")
		}
		assert.Equal(t, exports[id], adopted[copies[id]], "study %d", id)
	}
	const files = `SELECT sum(hashtext(m.content::text || i.key)) FROM items i JOIN media m ON (m.study, m.id) = (i.study, i.media_file)`
	assert.Equal(t, here.Count(files), there.Count(files))
	assert.Equal(t, 1, there.Count(`SELECT count(*) FROM studies WHERE state = 'open'`))

	st := &study.Study{ID: copies[1]}
	require.NoError(t, update(t, there, st, func(st *study.Study) { st.State = study.Open }))
	tasks, _ := people(t, there, st, "newcomer")[0].workThrough()
	assert.NotEmpty(t, tasks)
}

func TestAnArchiveGivesNoAccess(t *testing.T) {
	t.Parallel()
	db := storetest.New(t)
	st := db.NewStudy(20)
	token, err := db.Join(t.Context(), st.ID, study.Visitor{Participant: "P1", Session: "their session"})
	require.NoError(t, err)
	files := unzip(t, archiveOf(t, db, st.ID))
	for _, secret := range []string{token, "their session"} {
		assert.NotContains(t, fmt.Sprint(files), fmt.Sprintf("%x", sha256.Sum256([]byte(secret))))
	}
	assert.NotContains(t, fmt.Sprint(files), st.Link)
	for _, table := range []string{"accounts", "credentials", "members", "sign_in_attempts"} {
		assert.NotContains(t, files, "tables/"+table+".copy")
	}
	_, err = archive.Adopt(t.Context(), db.Store, db.Admin.ID, readArchive(t, backUp(t, db)))
	assert.ErrorContains(t, err, "backup of a whole server")
}

func zipped(t *testing.T, files map[string]string) []byte {
	var file bytes.Buffer
	w := zip.NewWriter(&file)
	for name, text := range files {
		entry, err := w.Create(name)
		require.NoError(t, err)
		_, err = io.WriteString(entry, text)
		require.NoError(t, err)
	}
	require.NoError(t, w.Close())
	return file.Bytes()
}

func TestADoctoredArchiveIsRefused(t *testing.T) {
	t.Parallel()
	db := storetest.New(t)
	simulateEverything(t, db)
	saved, studies := archiveOf(t, db, archivedStudy), db.Count(`SELECT count(*) FROM studies`)
	refusal := func(files map[string]string) error {
		_, err := archive.Adopt(t.Context(), db.Store, db.Admin.ID, readArchive(t, zipped(t, files)))
		return err
	}

	edited := unzip(t, saved)
	edited["tables/items.copy"] = strings.Replace(edited["tables/items.copy"], "naïve", "wise", 1)
	assert.ErrorContains(t, refusal(edited), "its items were changed after it was made")
	delete(edited, "tables/items.copy")
	assert.ErrorContains(t, refusal(edited), "its items cannot be read")

	picks := regexp.MustCompile(`\t\{\d,\d\}\t`).FindString(edited["tables/tasks.copy"])
	// These come with checksums to match.
	for _, c := range []struct{ table, old, doctored, want string }{
		{"media", "image/png", "text/html", "a file is no image"},
		{"items", "\n2\t7\t", "\n2\t70\t", "not numbered without gaps"},
		{"items", "\n2\t7\t", "\n1\t7\t", "foreign key"},
		{"items", "{\"NULL\"}", "{NULL}", "items.extra has an impossible value"},
		{"tuples", "\t{", "\t{99,", "a tuple does not fit"},
		{"tasks", "\t{", "\t{99,", "a task does not show its tuple"},
		{"tasks", "}\t{", "}\t{0,", "an answer does not fit"},
		{"tasks", picks, "\t{-1,-1}\t", "an answer does not fit the question"},
		{"tasks", "2\t", "two\t", "invalid input syntax"},
		{"annotators", "\tP1\t", "\t=P1\t", "payment file"},
		{"studies", `"lease_minutes": 15`, `"lease_minutes": -1`, "its settings cannot be used"},
		{"studies", `"code": "DONE"`, `"url": "javascript:0"`, "must start with https"},
	} {
		files, name := unzip(t, saved), "tables/"+c.table+".copy"
		require.Contains(t, files[name], c.old)
		oldSum := fmt.Sprintf("%x", sha256.Sum256([]byte(files[name])))
		files[name] = strings.Replace(files[name], c.old, c.doctored, 1)
		files["extrema.json"] = strings.Replace(files["extrema.json"], oldSum, fmt.Sprintf("%x", sha256.Sum256([]byte(files[name]))), 1)
		err := refusal(files)
		assert.ErrorContains(t, err, c.want)
		assert.Equal(t, study.Invalid, study.CodeOf(err), c.want)
	}
	assert.Equal(t, studies, db.Count(`SELECT count(*) FROM studies`))
}

// Reading a ledger reserves memory for as many answers as the annotators are said to have given.
func TestAnArchiveThatOverstatesItsAnswersIsRefused(t *testing.T) {
	t.Parallel()
	db := storetest.New(t)
	st := db.NewStudy(10)
	people(t, db, st, "ann")[0].simulate(2)
	run := separateConnection(t, db)
	for _, tallies := range []string{"(0, 100000)", "(100000, 2)", "(-100000, 2)"} {
		run(`UPDATE annotators SET (practised, answered) = ` + tallies)
		_, err := archive.Adopt(t.Context(), db.Store, db.Admin.ID, readArchive(t, archiveOf(t, db, st.ID)))
		assert.ErrorContains(t, err, "more answers than it has tasks", tallies)
	}
	run(`UPDATE annotators SET (practised, answered) = (0, 2)`)
}
