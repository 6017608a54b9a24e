package main

import (
	"fmt"
	"io"
	"strconv"

	"github.com/spf13/cobra"

	"extrema/internal/study"
	"extrema/store"
	"extrema/store/archive"
)

func backupCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "backup FILE",
		Short: "Save everything in the database to one file",
		Long: "Save everything in the database to one zip file, as it is at one moment. The server may keep running.\n" +
			"FILE must be new, and - is standard output.",
		Example: "  extrema backup extrema-$(date +%F).zip",
		Args:    cobra.ExactArgs(1),
	}
	database := addExistingDatabaseFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx, stop := untilInterrupted(cmd.Context())
		defer stop()
		var studies int64
		err := writeNewFile(cmd, args[0], func(w io.Writer) error {
			return database.withURL(ctx, func(url string) (err error) {
				showStatus(ctx, "Saving")
				studies, err = archive.Backup(ctx, url, w)
				return err
			})
		})
		if err == nil {
			printNotes(cmd, fmt.Sprintf("Backed up the accounts and %s.", countStudies(studies)))
		}
		return err
	}
	return cmd
}

func countStudies(n int64) string { return study.PluralOf(int(n), "study", "studies") }

func archiveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "archive STUDY FILE",
		Short: "Save one study to a file that another server can open",
		Long: "Save one study to a zip file that extrema restore opens on any server. STUDY is the number in its address.\n" +
			"FILE must be new, and - is standard output.",
		Example: "  extrema archive 3 valence.zip",
		Args:    cobra.ExactArgs(2),
	}
	database := addExistingDatabaseFlags(cmd)
	participants := cmd.Flags().Bool("participants", false, "include recruited participants' ids and the completion codes")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		id, err := strconv.ParseInt(args[0], 10, 64)
		if err != nil {
			return study.Errorf(study.Invalid, "name the study by the number in its address, such as 3 for /studies/3, not %q", args[0])
		}
		ctx, stop := untilInterrupted(cmd.Context())
		defer stop()
		err = writeNewFile(cmd, args[1], func(w io.Writer) error {
			return database.with(ctx, func(db *store.Store) error {
				showStatus(ctx, "Saving")
				return archive.WriteStudy(ctx, db, id, *participants, w)
			})
		})
		if err == nil && *participants {
			printNotes(cmd, fmt.Sprintf("Archived study %d with participants' ids and completion codes: do not publish the file.", id))
		} else if err == nil {
			printNotes(cmd, fmt.Sprintf("Archived study %d without participants' ids and completion codes. --participants includes them.", id))
		}
		return err
	}
	return cmd
}
