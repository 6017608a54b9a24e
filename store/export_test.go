package store

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// Open lets a test play an earlier or a later release.
func (s Schema) Open(ctx context.Context, url string) (*Store, error) { return open(ctx, url, s) }

func (s Schema) Migrate(ctx context.Context, url string) error {
	config, err := pgx.ParseConfig(url)
	if err != nil {
		return err
	}
	return migrateUp(ctx, config, s)
}

// BothPools returns the general pool and the annotators'.
func (s *Store) BothPools() [2]*pgxpool.Pool { return [2]*pgxpool.Pool{s.db, s.work} }
