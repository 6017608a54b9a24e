package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"extrema/internal/localpg"
	"extrema/store"
)

// databaseFlags say which database a command works on.
type databaseFlags struct {
	dataDir, url string
	// existing keeps a mistyped folder from becoming a new database.
	existing bool
}

func addDatabaseFlags(cmd *cobra.Command) *databaseFlags {
	flags := &databaseFlags{}
	cmd.Flags().StringVar(&flags.dataDir, "data-dir", "", "`folder` of the embedded Postgres (default "+localpg.DefaultDir()+")")
	cmd.Flags().StringVar(&flags.url, "database-url", "", "use this Postgres instead (default $DATABASE_URL)")
	cmd.MarkFlagsMutuallyExclusive("data-dir", "database-url")
	return flags
}

// addExistingDatabaseFlags serves a command that has no use for a new database.
func addExistingDatabaseFlags(cmd *cobra.Command) *databaseFlags {
	flags := addDatabaseFlags(cmd)
	flags.existing = true
	return flags
}

// with opens the database for as long as use runs.
func (flags *databaseFlags) with(ctx context.Context, use func(*store.Store) error) error {
	return flags.withURL(ctx, func(url string) error {
		showStatus(ctx, "Opening the database")
		db, err := store.Open(ctx, url)
		if err != nil {
			return err
		}
		defer db.Close()
		showStatus(ctx, "")
		return use(db)
	})
}

// withURL keeps the database running for as long as use does, and leaves its schema alone.
func (flags *databaseFlags) withURL(ctx context.Context, use func(url string) error) (err error) {
	url := flags.url
	// A flag outranks the environment.
	if flags.dataDir == "" {
		url = cmp.Or(url, os.Getenv("DATABASE_URL"))
	}
	if url == "" {
		dir := cmp.Or(flags.dataDir, localpg.DefaultDir())
		if flags.existing && localpg.Missing(dir) {
			return fmt.Errorf("there is no database in %s. Check --data-dir, or give the database's URL", dir)
		}
		showStatus(ctx, "Starting Postgres")
		postgres, startErr := localpg.Start(ctx, dir)
		if startErr != nil {
			return startErr
		}
		defer func() { err = errors.Join(err, postgres.Close()) }()
		url = postgres.URL
	}
	return use(url)
}
