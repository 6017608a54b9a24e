package archive

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"extrema/internal/study/lists"
)

// A table is described by the catalog, so that archives keep up with migrations.
type table struct {
	Schema, Name string
	// Types holds the type of each of Columns, or that under its domain.
	Columns, Types []string
}

// listTables returns the tables of the first schema in the search path.
func listTables(ctx context.Context, tx pgx.Tx) ([]table, error) {
	rows, _ := tx.Query(ctx, `
		SELECT n.nspname, c.relname, array_agg(a.attname::text ORDER BY a.attnum),
		       array_agg(coalesce(nullif(t.typbasetype, 0), t.oid)::regtype::text ORDER BY a.attnum)
		FROM pg_namespace n JOIN pg_class c ON c.relnamespace = n.oid JOIN pg_attribute a ON a.attrelid = c.oid
		JOIN pg_type t ON t.oid = a.atttypid
		WHERE n.nspname = current_schema() AND c.relkind = 'r' AND c.relname <> 'schema_migrations'
		  AND a.attnum > 0 AND NOT a.attisdropped AND a.attgenerated = ''
		GROUP BY 1, 2 ORDER BY 2`)
	return pgx.CollectRows(rows, pgx.RowToStructByPos[table])
}

func (t table) String() string { return pgx.Identifier{t.Schema, t.Name}.Sanitize() }

// studyColumn returns the column that says which study a row is part of. It is
// empty if the rows belong to the server, as accounts and their roles do.
func (t table) studyColumn() string {
	switch {
	case t.Name == "studies":
		return "id"
	case slices.Contains(t.Columns, "study") && !slices.Contains(t.Columns, "account"):
		return "study"
	}
	return ""
}

func studyTables(tables []table) []table {
	return slices.DeleteFunc(tables, func(t table) bool { return t.studyColumn() == "" })
}

// selectRows returns a query for the table's rows, with an SQL expression in the
// place of each column that replaced names.
func (t table) selectRows(replaced map[string]string) string {
	values := lists.Map(t.Columns, func(column string) string { return cmp.Or(replaced[column], quoted(column)) })
	return `SELECT ` + strings.Join(values, ", ") + ` FROM ` + t.String()
}

// quoted returns names as a list for a statement.
func quoted(names ...string) string {
	return strings.Join(lists.Map(names, func(name string) string { return pgx.Identifier{name}.Sanitize() }), ", ")
}

// sequenceValues returns the last value of each sequence that has been used, in the first schema of the search path.
func sequenceValues(ctx context.Context, tx pgx.Tx) (values map[string]int64, err error) {
	err = tx.QueryRow(ctx, `
		SELECT jsonb_object_agg(sequencename, last_value) FROM pg_sequences
		WHERE schemaname = current_schema() AND last_value IS NOT NULL`).Scan(&values)
	return values, err
}

// advanceSequences has sequences carry on from the given values. None goes back.
func advanceSequences(ctx context.Context, tx pgx.Tx, values map[string]int64) error {
	return exec(ctx, tx, `
		SELECT setval(format('%I.%I', schemaname, sequencename), greatest(last_value, ($1::jsonb ->> sequencename::text)::bigint))
		FROM pg_sequences WHERE schemaname = current_schema() AND $1::jsonb ? sequencename::text`, values)
}

// withoutForeignKeys lets load fill the tables in any order. Their keys are then
// checked with one join each, which is many times faster than row by row.
func withoutForeignKeys(ctx context.Context, tx pgx.Tx, tables []table, load func() error) error {
	names := lists.Map(tables, func(t table) string { return t.Name })
	var drop, add string
	err := tx.QueryRow(ctx, `
		SELECT string_agg(format('ALTER TABLE %I DROP CONSTRAINT %I;', t.relname, conname), ''),
		       string_agg(format('ALTER TABLE %I ADD CONSTRAINT %I %s;', t.relname, conname, pg_get_constraintdef(k.oid)), '')
		FROM pg_constraint k JOIN pg_class t ON t.oid = conrelid JOIN pg_namespace n ON n.oid = t.relnamespace
		WHERE contype = 'f' AND n.nspname = current_schema() AND t.relname = ANY ($1)`, names).Scan(&drop, &add)
	if err != nil {
		return err
	}
	if err := cmp.Or(exec(ctx, tx, drop), load()); err != nil {
		return err
	}
	return exec(ctx, tx, `ANALYZE `+quoted(names...)+`;`+add)
}
