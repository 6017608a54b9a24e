package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"

	"extrema/internal/study"
	"extrema/store"
	"extrema/store/archive"
)

func restoreCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "restore FILE",
		Short: "Open a backup in an empty database, or add an archived study",
		Long: "Open a file of extrema backup in an empty database, or add a file of extrema archive beside the other studies.\n" +
			"Either all of it is stored or nothing. - is standard input.",
		Example: "  extrema restore extrema-2027-01-31.zip --data-dir /srv/extrema\n  extrema restore valence.zip --email you@example.org",
		Args:    cobra.ExactArgs(1),
	}
	database := addDatabaseFlags(cmd)
	email := cmd.Flags().String("email", "", "the account that will own an archived study (default: the first admin)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return withArchive(cmd, args[0], func(saved *archive.File) error {
			if *email != "" && !saved.OneStudy() {
				return study.Errorf(study.Invalid, "%s is a backup, whose studies keep their owners. Leave out --email", args[0])
			}
			ctx, stop := untilInterrupted(cmd.Context())
			defer stop()
			return database.with(ctx, func(db *store.Store) error {
				showStatus(ctx, "Restoring")
				outcome, err := openArchive(ctx, db, saved, *email)
				if err == nil {
					printNotes(cmd, outcome)
				}
				return err
			})
		})
	}
	return cmd
}

// openArchive stores an archive of either kind, and returns what to tell the user if it did.
func openArchive(ctx context.Context, db *store.Store, saved *archive.File, email string) (string, error) {
	if !saved.OneStudy() {
		outcome := fmt.Sprintf("Restored the accounts and %s as of %s UTC.", countStudies(saved.Studies()), saved.Made.Format(time.DateTime))
		return outcome, archive.Restore(ctx, db, saved)
	}
	owner, err := accountOrFirstAdmin(ctx, db, email)
	if err != nil {
		return "", err
	}
	id, err := archive.Adopt(ctx, db, owner.ID, saved)
	return fmt.Sprintf("Added the study as /studies/%d. It hands out no tasks until you open it, and its annotators need new links.", id), err
}

func withArchive(cmd *cobra.Command, path string, use func(*archive.File) error) error {
	if path == "-" {
		// A zip file is read from its end, which a pipe cannot do.
		copied, err := os.CreateTemp("", "extrema-*.zip")
		if err != nil {
			return err
		}
		defer os.Remove(copied.Name())
		defer copied.Close()
		if _, err := io.Copy(copied, cmd.InOrStdin()); err != nil {
			return err
		}
		path = copied.Name()
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	saved, err := archive.Read(file, info.Size())
	if err != nil {
		return err
	}
	return use(saved)
}
