package main

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"extrema/internal/importer"
	"extrema/internal/study"
	"extrema/internal/tabular"
)

// inputPaths returns what the arguments and the flags name to be read.
func inputPaths(cmd *cobra.Command) []string {
	paths := slices.Clone(cmd.Flags().Args())
	for _, name := range []string{"anchor", "attributes", "outputs", "design", "lexicon", "vectors", "trusted", "texts", "instructions", "log"} {
		if flag := cmd.Flags().Lookup(name); flag != nil {
			paths = append(paths, flag.Value.String())
		}
	}
	return paths
}

// readFile reads a command's argument: a path, or "-" for standard input.
func readFile(cmd *cobra.Command, path string) (tabular.File, error) {
	if path == "-" {
		if paths := inputPaths(cmd); slices.Contains(paths[slices.Index(paths, "-")+1:], "-") {
			return tabular.File{}, study.Errorf(study.Invalid, "standard input can be read only once. Name a file in place of one -")
		}
		showStatus(cmd.Context(), "") // Someone may be typing, or another command showing its own.
		data, err := io.ReadAll(io.LimitReader(cmd.InOrStdin(), tabular.MaxFileBytes+1))
		showStatus(cmd.Context(), "Reading")
		return tabular.File{Name: "standard input", Data: data}, err
	}
	showStatus(cmd.Context(), "Reading")
	switch info, err := os.Stat(path); {
	case err != nil: // Reading it says why.
	case info.Size() > tabular.MaxFileBytes:
		return tabular.File{}, tabular.TooLarge(path)
	case info.IsDir():
		return tabular.File{}, study.Errorf(study.Invalid, "%s is a folder. Name the files in it or, for a Potato project, its config.yaml", path)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return tabular.File{}, err
	}
	absolute, err := filepath.Abs(path)
	root := filepath.VolumeName(absolute) + string(filepath.Separator)
	return tabular.File{Name: path, Data: data, Disk: os.DirFS(root), Path: filepath.ToSlash(strings.TrimPrefix(absolute, root))}, err
}

func readFiles(cmd *cobra.Command, paths []string) ([]tabular.File, error) {
	files := make([]tabular.File, len(paths))
	for i, path := range paths {
		var err error
		if files[i], err = readFile(cmd, path); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// addFileFlags adds the flags that every command which reads a file has.
func addFileFlags(cmd *cobra.Command, encoding, sheet *string) {
	cmd.Flags().StringVar(encoding, "encoding", "", "`name` of the text's encoding if it is not UTF-8, such as windows-1252 or gbk")
	cmd.Flags().StringVar(sheet, "sheet", "", "`name` of the sheet to read in a workbook")
}

// itemFlags serve a command that reads an item list.
type itemFlags struct{ *readerFlags }

func addItemFlags(cmd *cobra.Command) *itemFlags {
	in := &itemFlags{addReaderFlags(cmd)}
	in.text("text", "`column` of the items' texts")
	in.text("id", "`column` of the items' ids")
	in.text("media", "`column` of the items' images, sounds or videos, or none")
	in.toggle("lines", "take every whole line for an item")
	return in
}

// read also says on standard error how the list was read.
func (in *itemFlags) read(cmd *cobra.Command, path string) (study.ItemList, error) {
	file, err := readFile(cmd, path)
	if err != nil {
		return study.ItemList{}, err
	}
	items, err := importer.ReadItems(file, in.options)
	return items.List, in.report(&items.Report, err)
}

// judgmentFlags serve a command that reads best-worst judgments.
type judgmentFlags struct {
	*readerFlags
	dimension, design string
}

func addJudgmentFlags(cmd *cobra.Command) *judgmentFlags {
	in := &judgmentFlags{readerFlags: addAnswerFlags(cmd)}
	in.columns("items", "`columns` of a tuple's items, by name or number, with commas between")
	in.text("best", "`column` of the best choice")
	in.text("worst", "`column` of the worst choice")
	in.text("question", "with a row per item shown, the `column` that tells an annotator's tuples apart")
	in.text("value", "`column` of a pair's verdict or, with a row per item shown, of 1, 0 and -1")
	in.text("best-code", "`value` that marks the best item, where picks are coded as 1 and 2 or the like")
	in.text("version-column", "with --design, the `column` of each respondent's version")
	cmd.Flags().StringVar(&in.design, "design", "", "`file` with the tuples of a survey that has a row per respondent")
	in.text("choices", "`way` in which choices are written: item, position, letter, position-from-0 or unchosen")
	in.toggle("strict", "refuse odd rows, such as one with a blank choice")
	cmd.Flags().StringVar(&in.dimension, "dimension", "", "`name` of the dimension, where the files have several")
	return in
}

// read returns one dimension of the files, and says on standard error how they were read.
func (in *judgmentFlags) read(cmd *cobra.Command, paths []string) (*study.Dataset, error) {
	files, err := readFiles(cmd, paths)
	if err != nil {
		return nil, err
	}
	if in.design != "" {
		design, err := readFile(cmd, in.design)
		if in.options.Design = &design; err != nil {
			return nil, err
		}
	}
	judgments, err := importer.ReadJudgments(files, in.options)
	if err := in.report(&judgments.Report, err); err != nil {
		return nil, err
	}
	return judgments.Dataset(in.dimension)
}
