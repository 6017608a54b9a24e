package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"extrema/internal/study"
	"extrema/internal/tabular"
)

// outputFlags say where and how a command prints its table.
type outputFlags struct {
	format tabular.Format
	path   string
}

func addOutputFlags(cmd *cobra.Command) *outputFlags {
	out := &outputFlags{}
	cmd.Flags().Var(checkedFlag[tabular.Format]{&out.format, "format", tabular.ParseFormat},
		"format", "csv, tsv, json, xlsx, markdown or latex (default: by the name of -o, aligned on a terminal, else csv)")
	completeWith(cmd, "format", tabular.CSV, tabular.TSV, tabular.JSON, tabular.XLSX, "markdown", "latex")
	cmd.Flags().StringVarP(&out.path, "output", "o", "", "write to this `file` instead of standard output")
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error { return out.check(cmd) }
	return out
}

// check refuses, before any long computation, a file that should not or cannot be written.
func (out *outputFlags) check(cmd *cobra.Command) error {
	if !out.isFile() {
		return nil
	}
	if _, err := os.Stat(filepath.Dir(out.path)); err != nil {
		return fmt.Errorf("-o %s: its folder: %w", out.path, errors.Unwrap(err))
	}
	if isInput(cmd, out.path) {
		return study.Errorf(study.Invalid, "-o %s would overwrite an input. Name another file", out.path)
	}
	return nil
}

// write prints the table as the flags ask.
func (out *outputFlags) write(cmd *cobra.Command, table tabular.Table) error {
	format := out.format
	if !out.isFile() {
		showStatus(cmd.Context(), "") // Even a pipe may end on the terminal.
		onTerminal := isTerminal(cmd.OutOrStdout())
		switch {
		case format == tabular.XLSX && onTerminal:
			return study.Errorf(study.Invalid, "a workbook cannot be shown on a terminal. Name a file with -o")
		case format == "" && onTerminal:
			format = tabular.Aligned
		case format == "":
			format = tabular.CSV
		}
		return tabular.Write(cmd.OutOrStdout(), table, format, tabular.ForPrograms)
	}

	showStatus(cmd.Context(), "Writing")
	file, err := os.Create(out.path)
	if err != nil {
		return err
	}
	return errors.Join(tabular.Write(file, table, out.fileFormat(), tabular.ForPrograms), file.Close())
}

func (out *outputFlags) isFile() bool { return out.path != "" && out.path != "-" }

// fileFormat goes by --format, or else by the file's name.
func (out *outputFlags) fileFormat() tabular.Format {
	named, _ := tabular.ParseFormat(strings.TrimPrefix(filepath.Ext(out.path), ".")) // Any other name is a CSV file's.
	return cmp.Or(out.format, named, tabular.CSV)
}

func isTerminal(w io.Writer) bool {
	file, isFile := w.(*os.File)
	return isFile && term.IsTerminal(int(file.Fd()))
}

func isInput(cmd *cobra.Command, path string) bool {
	target, err := os.Stat(path)
	if err != nil || !target.Mode().IsRegular() {
		return false
	}
	return slices.ContainsFunc(inputPaths(cmd), func(path string) bool {
		input, err := os.Stat(path)
		if stdin, isFile := cmd.InOrStdin().(*os.File); isFile && path == "-" {
			input, err = stdin.Stat()
		}
		return err == nil && os.SameFile(input, target)
	})
}

// printNotes tells the user, on standard error, what is not part of the result.
func printNotes[T string | study.Message](cmd *cobra.Command, notes ...T) {
	for _, note := range notes {
		_, _ = fmt.Fprintln(cmd.ErrOrStderr(), note) // There is nowhere left to report a failure.
	}
}
