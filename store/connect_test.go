package store_test

import (
	"bytes"
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"extrema/internal/study"
	"extrema/internal/testkit/storetest"
	"extrema/store"
	"extrema/store/archive"
)

// withNewRole returns the URL of an empty database under a role that has the given grants there.
func withNewRole(t *testing.T, grants ...string) string {
	url, role := storetest.EmptyURL(t), "role_"+strings.ToLower(rand.Text())
	conn, err := pgx.Connect(t.Context(), url)
	require.NoError(t, err)
	defer conn.Close(t.Context())
	script := "CREATE ROLE " + role + " LOGIN;"
	for _, grant := range grants {
		script += fmt.Sprintf("GRANT %s TO %s;", strings.ReplaceAll(grant, "$db", conn.Config().Database), role)
	}
	_, err = conn.Exec(t.Context(), script)
	require.NoError(t, err)
	return strings.Replace(url, "user=extrema", "user="+role, 1)
}

func TestWhichSchemaGetsTheTables(t *testing.T) {
	t.Parallel()
	const tablesIn = `SELECT count(*) FROM pg_tables WHERE schemaname = `
	for name, c := range map[string]struct{ firstStart, holds, lacks string }{
		"a new database":           {"", `'extrema'`, `'public'`},
		"tables already in public": {"&search_path=public", `'public'`, `'extrema'`},
	} {
		t.Run(name, func(t *testing.T) {
			url := withNewRole(t, "CREATE ON DATABASE $db", "CREATE ON SCHEMA public")
			first, err := store.Open(t.Context(), url+c.firstStart)
			require.NoError(t, err)
			first.Close()
			db := storetest.Open(t, url+"&search_path="+strings.Trim(c.holds, "'"))
			st := db.NewStudy(10)

			later, err := store.Open(t.Context(), url)
			require.NoError(t, err)
			defer later.Close()
			_, err = later.Study(t.Context(), st.ID)
			require.NoError(t, err)
			studies, err := archive.Backup(t.Context(), url, new(bytes.Buffer))
			require.NoError(t, err)
			assert.EqualValues(t, 1, studies)
			assert.Positive(t, db.Count(tablesIn+c.holds))
			assert.Zero(t, db.Count(tablesIn+c.lacks))
		})
	}
}

func TestARoleThatMayNotMakeASchemaIsToldWhatToDo(t *testing.T) {
	t.Parallel()
	_, err := store.Open(t.Context(), withNewRole(t, "CREATE ON SCHEMA public"))
	assert.ErrorContains(t, err, "CREATE SCHEMA extrema AUTHORIZATION")
}

func TestPoolMaxConnsBoundsBothPools(t *testing.T) {
	t.Parallel()
	url := storetest.New(t).URL
	for setting, want := range map[string][2]int32{"": {8, 16}, "&pool_max_conns=2": {1, 1}, "&pool_max_conns=50": {16, 34}} {
		db, err := store.Open(t.Context(), url+setting)
		require.NoError(t, err)
		assert.Equal(t, want, [2]int32{db.Pools()["general"]().MaxConns(), db.Pools()["annotators"]().MaxConns()})
		db.Close()
	}
	_, err := store.Open(t.Context(), url+"&pool_max_conns=1")
	assert.ErrorContains(t, err, "at least 2")
}

func TestCommitsWaitForTheDiskAndAnySynchronousStandby(t *testing.T) {
	t.Parallel()
	url := storetest.New(t).URL
	for given, want := range map[string]string{"off": "on", "local": "on", "remote_write": "on", "remote_apply": "remote_apply"} {
		db, err := store.Open(t.Context(), url+"&synchronous_commit="+given)
		require.NoError(t, err)
		for _, pool := range db.BothPools() {
			var used string
			require.NoError(t, pool.QueryRow(t.Context(), `SHOW synchronous_commit`).Scan(&used))
			assert.Equal(t, want, used, "in place of %s", given)
		}
		db.Close()
	}
}

func TestAnnotatorsNeedNoGeneralConnection(t *testing.T) {
	t.Parallel()
	db, ctx := storetest.New(t), t.Context()
	st := db.NewStudy(20)
	separateConnection(t, db)(fmt.Sprintf(`INSERT INTO media VALUES (%d, 'file', 'a.png', 'image/png', 'content')`, st.ID))
	general := db.BothPools()[0]
	for range general.Config().MaxConns {
		export, err := general.Acquire(ctx)
		require.NoError(t, err)
		defer export.Release()
	}

	// Newcomers take turns with an owner who makes links, so that must need none either.
	ctx, cancel := context.WithTimeout(ctx, 20*time.Second)
	defer cancel()
	_, err := db.AddAnnotators(ctx, st.ID, []string{"bo"})
	require.NoError(t, err)
	_, err = db.StudyByLink(ctx, st.Link)
	require.NoError(t, err)
	token, err := db.Join(ctx, st.ID, study.Visitor{})
	require.NoError(t, err)
	ann := person{t, db, token}
	assert.NotNil(t, ann.answer(ann.next().Task, firstAndLast).Task)
	_, file, err := db.OpenMedia(ctx, st.ID, "file")
	require.NoError(t, err)
	content, err := io.ReadAll(file)
	require.NoError(t, err)
	assert.Equal(t, "content", string(content))
}
