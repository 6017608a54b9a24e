package archive

import (
	"cmp"
	"context"
	"strings"

	"github.com/jackc/pgx/v5"

	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/store"
)

// Restore fills an empty database from a backup, all or nothing.
func Restore(ctx context.Context, db *store.Store, a *File) error {
	config, schema := db.Database()
	return inTransaction(ctx, config, pgx.TxOptions{}, func(tx pgx.Tx) error { return restoreBackup(ctx, tx, a, schema) })
}

func restoreBackup(ctx context.Context, tx pgx.Tx, a *File, current store.Schema) error {
	if err := claimEmptyDatabase(ctx, tx); err != nil {
		return err
	}
	staged, err := stageArchive(ctx, tx, a, current)
	if err != nil {
		return err
	}
	sequences, err := sequenceValues(ctx, tx)
	if err = cmp.Or(err, staged.leave(ctx)); err != nil {
		return err
	}
	deletions := lists.Map(staged.tables, func(t table) string { return `DELETE FROM ` + quoted(t.Name) })
	replaceRows := func() error { return cmp.Or(exec(ctx, tx, strings.Join(deletions, ";")), staged.copyToLive(ctx, 0)) }
	return cmp.Or(withoutForeignKeys(ctx, tx, staged.tables, replaceRows), advanceSequences(ctx, tx, sequences))
}

// claimEmptyDatabase refuses a database that anyone has used, and keeps it unused.
// All data belongs to a study or an account. A first start leaves only an admin who
// has not been set up, and their link.
func claimEmptyDatabase(ctx context.Context, tx pgx.Tx) error {
	// The first look takes no lock, so that a mistaken restore holds up no annotator.
	for _, lock := range []string{``, `LOCK accounts, studies IN EXCLUSIVE MODE`} {
		if _, err := tx.Exec(ctx, lock); err != nil {
			return err
		}
		var studies, accounts int
		err := tx.QueryRow(ctx, `SELECT (SELECT count(*) FROM studies), (SELECT count(*) FROM accounts WHERE email IS NOT NULL)`).Scan(&studies, &accounts)
		if err != nil {
			return err
		} else if studies+accounts > 0 {
			return study.Errorf(study.Conflict, "The database is in use (studies: %d, accounts: %d), and a backup goes only into an empty one. "+
				"Name a new folder with --data-dir, or a new database.", studies, accounts)
		}
	}
	return nil
}
