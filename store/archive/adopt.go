package archive

import (
	"cmp"
	"context"
	"crypto/rand"

	"github.com/jackc/pgx/v5"

	"extrema/internal/study"
	"extrema/store"
)

// Adopt adds an archived study beside the others, with the account as its
// owner, and returns its new id. It trusts nothing in the archive.
func Adopt(ctx context.Context, db *store.Store, owner int64, a *File) (id int64, err error) {
	if !a.OneStudy() {
		return 0, study.Errorf(study.Invalid, "This is the backup of a whole server, not the archive of one study. It goes into an empty database, with extrema restore.")
	}
	config, schema := db.Database()
	err = inTransaction(ctx, config, pgx.TxOptions{}, func(tx pgx.Tx) error {
		staged, err := stageArchive(ctx, tx, a, schema)
		if err != nil {
			return err
		}
		st, err := staged.checkStudy(ctx)
		if err == nil {
			err = resetActivity(ctx, tx, st)
		}
		if err != nil {
			return asDamage(err)
		}
		if err := cmp.Or(staged.leave(ctx), tx.QueryRow(ctx, `SELECT nextval(pg_get_serial_sequence('studies', 'id'))`).Scan(&id)); err != nil {
			return err
		}
		return cmp.Or(staged.copyToLive(ctx, id), exec(ctx, tx, `INSERT INTO members (study, account, role) VALUES ($1, $2, 'owner')`, id, owner))
	})
	return id, err
}

// resetActivity leaves a staged study not open, under a new link, with no lease and
// no token, and with every tally counted afresh from the answers.
func resetActivity(ctx context.Context, tx pgx.Tx, st *study.Study) error {
	return cmp.Or(store.SaveStudy(ctx, tx, st), exec(ctx, tx, `
		UPDATE studies SET link = $1, revision = 1, queue_epoch = 1,
			state = CASE WHEN state = 'closed' OR state = 'draft' AND NOT EXISTS (SELECT FROM tasks) THEN state ELSE 'paused' END`,
		rand.Text()), exec(ctx, tx, `
		UPDATE annotators a SET token_hash = NULL, former_hash = NULL, session_hash = NULL, lease_ends = NULL, place_ends = NULL, bookmark_epoch = 0,
			(last_task, practised, answered, tested, passed) = (
				SELECT count(*), count(written) FILTER (WHERE purpose = 'practice'), count(written) FILTER (WHERE purpose <> 'practice'),
				       count(written) FILTER (WHERE purpose = 'test'), count(written) FILTER (WHERE purpose = 'test' AND t.passed)
				FROM tasks t, LATERAL (SELECT purpose FROM tuples WHERE study = t.study AND id = t.tuple LIMIT 1) u
				WHERE t.study = a.study AND t.annotator = a.id);
		UPDATE tuples SET taken = counted.places
		FROM (SELECT u.id, count(a.id) AS places FROM tuples u
		      LEFT JOIN tasks t ON t.tuple = u.id AND t.written IS NOT NULL AND NOT t.surplus AND u.purpose = 'work'
		      LEFT JOIN annotators a ON a.id = t.annotator AND NOT a.excluded AND a.kind = 'person' GROUP BY u.id) counted
		WHERE tuples.id = counted.id AND taken <> counted.places`))
}
