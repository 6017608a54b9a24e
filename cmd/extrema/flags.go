package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"extrema/internal/study/lists"
	"extrema/scoring"
)

// A checkedFlag is checked as it is parsed, before any file is read.
type checkedFlag[T ~string] struct {
	value *T
	// noun stands for the value in the help.
	noun  string
	parse func(string) (T, error)
}

func (f checkedFlag[T]) String() string { return string(*f.value) }
func (f checkedFlag[T]) Type() string   { return f.noun }

func (f checkedFlag[T]) Set(text string) (err error) {
	*f.value, err = f.parse(text)
	return err
}

// addShowFlag adds --show, which chooses one of a command's tables, by default the first.
func addShowFlag(cmd *cobra.Command, choices ...string) *string {
	show, listed := new(choices[0]), strings.Join(choices, ", ")
	cmd.Flags().Var(checkedFlag[string]{show, "table", func(name string) (string, error) {
		if !slices.Contains(choices, name) {
			return "", fmt.Errorf("choose one of %s", listed)
		}
		return name, nil
	}}, "show", "the table to print: "+listed)
	return show
}

func addMethodFlag(cmd *cobra.Command, method *scoring.Method, byDefault string) {
	cmd.Flags().Var(checkedFlag[scoring.Method]{method, "method", scoring.ParseMethod},
		"method", "bradley-terry, counting, plackett-luce or weighted (default: "+byDefault+")")
	completeWith(cmd, "method", scoring.Methods()...)
}

// completeWith has shells offer the values of a flag that takes only those.
func completeWith[T ~string](cmd *cobra.Command, flag string, values ...T) {
	names := lists.Map(values, func(value T) string { return string(value) })
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp)))
}
