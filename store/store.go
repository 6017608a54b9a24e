// Package store keeps all state in Postgres. Each method is one operation, with
// its SQL beside it, and is safe to call from any number of processes.
//
// Transactions take row locks in the order study, annotator, tuple, and lock
// several tuples only while they hold the study, so they cannot deadlock. The one
// exception, commitTogether, does not wait for locks.
package store

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	"golang.org/x/sync/semaphore"

	"extrema/internal/study"
)

// A Store is a connection to one database.
type Store struct {
	db, work  *pgxpool.Pool
	schema    Schema
	committed atomic.Uint64
	sessions  batcher[sessionRead]
	exchanges batcher[exchange]

	mu sync.Mutex
	// studies caches each study at the latest revision seen.
	studies map[int64]*study.Study
	turns   map[int64]*semaphore.Weighted
}

// Open migrates the database at url to the current schema and connects to it.
func Open(ctx context.Context, url string) (*Store, error) { return open(ctx, url, CurrentSchema()) }

func open(ctx context.Context, url string, schema Schema) (*Store, error) {
	config, err := Configure(ctx, url)
	if err != nil {
		return nil, err
	}
	if err := migrateUp(ctx, config.ConnConfig, schema); err != nil {
		return nil, err
	}
	db, work, err := openPools(ctx, config)
	if err != nil {
		return nil, err
	}
	s := &Store{db: db, work: work, schema: schema, studies: map[int64]*study.Study{}, turns: map[int64]*semaphore.Weighted{}}
	s.sessions.serve, s.sessions.serveAlone = s.readSessions, s.readSession
	s.exchanges.serve, s.exchanges.serveAlone = s.commitTogether, s.commitAlone
	return s, nil
}

// Close ends every connection.
func (s *Store) Close() {
	s.work.Close()
	s.db.Close()
}

// Database says how to connect to the store's database, and which schema that has.
func (s *Store) Database() (*pgx.ConnConfig, Schema) { return s.db.Config().ConnConfig, s.schema }

// Ping reports whether the database answers.
func (s *Store) Ping(ctx context.Context) error { return s.db.Ping(ctx) }

// Snapshot has a transaction read everything as it was at its start.
var Snapshot = pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}

// RefusalIn returns the database's own error in err's chain, or a blank one.
func RefusalIn(err error) *pgconn.PgError {
	refusal, _ := errors.AsType[*pgconn.PgError](err)
	return cmp.Or(refusal, &pgconn.PgError{})
}

// violates reports whether err is a breach of the named constraint.
func violates(err error, constraint string) bool { return RefusalIn(err).ConstraintName == constraint }

// Explain turns the database's refusal of a user's text, which any statement can
// meet, into a message for that user. Other errors pass through.
func Explain(err error) error {
	const badByte, badCharacter = "22021", "22P05"
	if code := RefusalIn(err).Code; code == badByte || code == badCharacter {
		return study.Errorf(study.Invalid, "The text holds a NUL character, or is not UTF-8. Remove it and try again.")
	}
	return err
}

// IsAway reports whether err says that the database cannot be reached, or cannot
// take work at the moment, so that the same call may succeed later.
func IsAway(err error) bool {
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		// Lost connections, exhausted resources, shutdowns, and a standby's refusal to write.
		return slices.Contains([]string{"08", "53", "57"}, refusal.Code[:2]) || refusal.Code == "25006"
	}
	_, network := errors.AsType[net.Error](err)
	_, connecting := errors.AsType[*pgconn.ConnectError](err)
	return network || connecting || errors.Is(err, io.ErrUnexpectedEOF) || pgconn.SafeToRetry(err)
}

// Writable reports whether the annotators' connections lead to a database that
// takes writes, which a standby does not.
func (s *Store) Writable(ctx context.Context) (writable bool, err error) {
	err = s.work.QueryRow(ctx, `SELECT current_setting('transaction_read_only') = 'off'`).Scan(&writable)
	return writable, err
}

// Pools returns, by name, what reads the state of each pool of connections.
func (s *Store) Pools() map[string]func() *pgxpool.Stat {
	return map[string]func() *pgxpool.Stat{"annotators": s.work.Stat, "general": s.db.Stat}
}

// JudgmentsCommitted counts the annotators' judgments that this process has stored.
func (s *Store) JudgmentsCommitted() uint64 { return s.committed.Load() }

// Subject names the table, column and constraint that a database error is about, if any.
func Subject(err error) string {
	refusal := RefusalIn(err)
	return strings.Join(strings.Fields(refusal.TableName+" "+refusal.ColumnName+" "+refusal.ConstraintName), " ")
}
