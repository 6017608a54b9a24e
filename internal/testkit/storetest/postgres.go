package storetest

import (
	"context"
	"fmt"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"extrema/internal/localpg"
	"extrema/store"
)

var (
	// postgres serves the whole test binary, from the first test that needs it. It
	// does not wait for the disk: to measure commits or to test crashes, use localpg.Start.
	postgres  *localpg.Server
	databases atomic.Int64
)

// Main runs a package's tests, and then stops their Postgres. Call it from TestMain.
func Main(m *testing.M) {
	m.Run()
	if postgres == nil {
		return
	}
	if err := postgres.Close(); err != nil {
		fmt.Fprintln(os.Stderr, "storetest:", err)
		os.Exit(1)
	}
}

// start migrates the database "postgres", of which each test gets a copy.
var start = sync.OnceValue(func() (err error) {
	if postgres, err = localpg.StartTemporary(context.Background()); err != nil {
		return err
	}
	migrated, err := store.Open(context.Background(), postgres.URL)
	if err != nil {
		return err
	}
	migrated.Close()
	// A database cannot be copied while a session is open on it.
	return execute("ALTER DATABASE postgres ALLOW_CONNECTIONS false; SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = 'postgres'")
})

// EmptyURL returns the address of a database without tables, dropped when the test ends.
func EmptyURL(t testing.TB) string { return copyDatabase(t, "template0") }

func copyDatabase(t testing.TB, source string) string {
	t.Helper()
	require.NoError(t, start())
	name := fmt.Sprint("test_", databases.Add(1))
	require.NoError(t, execute("CREATE DATABASE "+name+" STRATEGY file_copy TEMPLATE "+source))
	t.Cleanup(func() { require.NoError(t, execute("DROP DATABASE IF EXISTS "+name+" WITH (FORCE)")) })
	return urlOf(name)
}

func urlOf(database string) string {
	return strings.Replace(postgres.URL, "/postgres?", "/"+database+"?", 1)
}

func execute(sql string) error {
	ctx := context.Background()
	conn, err := pgx.Connect(ctx, urlOf("template1"))
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	_, err = conn.Exec(ctx, sql)
	return err
}
