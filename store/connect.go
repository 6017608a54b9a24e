package store

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

const (
	// These count the connections of both pools together.
	usualConnections, fewestConnections = 24, 2

	connectTimeout = 5 * time.Second
)

// chooseSchema keeps a new database's tables out of the schema public, which hosted services
// may publish. It leaves alone a search path that was chosen, and tables that are in public.
const chooseSchema = `
	SELECT set_config('search_path', 'extrema', false)
	WHERE coalesce(current_schema(), 'public') = 'public'
	  AND (SELECT source <> 'client' FROM pg_settings WHERE name = 'search_path')
	  AND coalesce((SELECT bool_or(schemaname = 'extrema') FROM pg_tables
	                WHERE tablename = 'consent_texts' AND schemaname IN ('extrema', 'public')), true);`

// An acknowledged judgment must be on disk, and on that of any synchronous standby, whatever
// the database's default. Only remote_apply promises more than that.
const generalSession = chooseSchema + `
	SET jit = off;
	SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') <> 'remote_apply';`

// Annotators' statements are all index look-ups, on tables that grow from nothing
// faster than their statistics. Left to those, the planner caches a scan, and a
// new study of 20,000 items collects about 15 judgments a second instead of thousands.
const workSession = generalSession + `
	SET plan_cache_mode = force_generic_plan;
	SET enable_seqscan = off; SET enable_bitmapscan = off; SET enable_sort = off;
	SET enable_hashjoin = off; SET enable_mergejoin = off; SET enable_material = off; SET enable_memoize = off;`

// Configure reads a database's URL, and checks that its connections keep their settings.
func Configure(ctx context.Context, url string) (*pgxpool.Config, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		return nil, fmt.Errorf("database URL: %w", err)
	}
	// The pool's parser does not tell its own default from a number in the URL.
	if plain, err := pgconn.ParseConfig(url); err == nil && plain.RuntimeParams["pool_max_conns"] == "" {
		config.MaxConns = usualConnections
	} else if config.MaxConns < fewestConnections {
		return nil, fmt.Errorf("database URL: pool_max_conns must be at least %d", fewestConnections)
	}
	if config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = connectTimeout
	}
	return config, refuseSharedSessions(ctx, &config.ConnConfig.Config)
}

var errSharedSessions = errors.New("the database's URL leads to a pooler in transaction mode, where Extrema's settings would reach other clients. " +
	"Connect to Postgres directly, or through a pool in session mode")

// refuseSharedSessions asks two connections for their server's process. Behind a pooler in transaction
// mode they get the same one or, if its servers take turns, one of them gets two. It sets nothing.
func refuseSharedSessions(ctx context.Context, config *pgconn.Config) error {
	processes := map[string]bool{}
	for connections := 1; connections <= 2; connections++ {
		conn, err := pgconn.ConnectConfig(ctx, config)
		if err != nil {
			return fmt.Errorf("connect to the database: %w", err)
		}
		defer conn.Close(ctx)
		for range 2 {
			answer, err := conn.Exec(ctx, `SELECT pg_backend_pid()`).ReadAll()
			if err != nil {
				return err
			}
			processes[string(answer[0].Rows[0][0])] = true
		}
		if len(processes) != connections {
			return errSharedSessions
		}
	}
	return nil
}

// openPools gives annotators a pool of their own, so that no import or export starves them.
func openPools(ctx context.Context, config *pgxpool.Config) (general, work *pgxpool.Pool, err error) {
	open := func(connections int32, session string) (*pgxpool.Pool, error) {
		own := config.Copy()
		own.MaxConns, own.MinConns = connections, min(config.MinConns, connections)
		own.AfterConnect = func(ctx context.Context, conn *pgx.Conn) error { return exec(ctx, conn, session) }
		return pgxpool.NewWithConfig(ctx, own)
	}
	share := max(1, config.MaxConns/3)
	if general, err = open(share, generalSession); err != nil {
		return nil, nil, err
	}
	if work, err = open(config.MaxConns-share, workSession); err != nil {
		general.Close()
	}
	return general, work, err
}
