package store

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"extrema/internal/design"
	"extrema/internal/study"
)

// A versionSupply gives each respondent of a survey one version. Its places are for people, and a screen
// has as many as it needs: a dropout's version goes whole to someone else, and their own answers stay.
type versionSupply struct{ *Store }

// hasPlace is true of the annotators who have completed a survey, or are answering it.
const hasPlace = `(` + takesPlaces + ` AND (completed OR place_ends > now() AND outcome = '' AND token_hash IS NOT NULL) IS TRUE)`

// mayGoOn is also true of someone who has answered anything and lost their place,
// since their time is spent, and their answers would otherwise be lost.
const mayGoOn = `version > 0 AND (answered > 0 OR ` + hasPlace + `)`

// admit gives a newcomer the first version that nobody has, if a place is free.
// A closed survey admits only those who still have a place, so that its results come to rest.
func (s versionSupply) admit(ctx context.Context, session *AnnotatorSession) (admitted bool, err error) {
	st, a := session.Study, &session.Annotator
	err = s.withRosterLocked(ctx, st.ID, func(tx pgx.Tx) error {
		return tx.QueryRow(ctx, `
			WITH others AS MATERIALIZED (SELECT version FROM annotators WHERE study = $1 AND id <> $2 AND `+hasPlace+`)
			UPDATE annotators SET place_ends = now() + $4::interval, outcome = '', version = CASE WHEN version > 0 THEN version ELSE (
				SELECT min(number) FROM (SELECT generate_series(1, least($3::integer, (SELECT count(*) + 1 FROM others)))
					EXCEPT SELECT version FROM others) free (number)) END
			WHERE study = $1 AND id = $2 AND `+takesPlaces+` AND NOT completed AND outcome <> 'no-consent'
			  AND (`+hasPlace+` OR $5 AND (`+mayGoOn+` OR (SELECT count(*) FROM others) < $3))
			RETURNING version`, st.ID, a.ID, st.Design.Respondents, st.Settings.Lease(), st.State != study.Closed).Scan(&a.Version)
	})
	return err == nil, orElse(err, nil)
}

// findWork gives each the first screen of their version that they have not had. It keeps
// the screen's order, since the design has evened out the positions.
func (versionSupply) findWork(reads *pgx.Batch, claims []*exchange) {
	var annotators, versions, bookmarks []int32
	for _, e := range claims {
		a := &e.session.Annotator
		annotators, versions, bookmarks = append(annotators, a.ID), append(versions, a.Version), append(bookmarks, e.session.bookmark.tuple)
	}
	reads.Queue(`
		SELECT place - 1, screen.* FROM unnest($2::integer[], $3::integer[], $4::integer[]) WITH ORDINALITY AS a (who, own, bookmark, place),
		LATERAL (SELECT id, items FROM tuples q WHERE study = $1 AND version > 0 AND version BETWEEN own AND own AND id > bookmark
		         AND (SELECT true FROM tasks WHERE study = $1 AND tuple = q.id AND annotator = who ORDER BY repetition LIMIT 1) IS NULL
		         ORDER BY version, id LIMIT 1 FOR NO KEY UPDATE) screen`,
		claims[0].session.Study.ID, annotators, versions, bookmarks).Query(func(rows pgx.Rows) error {
		var place int
		var screen int32
		var items []int32
		_, err := pgx.ForEachRow(rows, []any{&place, &screen, &items}, func() error {
			if e := claims[place]; e.mayClaim {
				e.offer(screen, items)
				e.bookmark.tuple = screen
			}
			return nil
		})
		return err
	})
}

// screensOf counts the screens of the annotator a: all, those answered, and those still to come or on show.
const screensOf = `
	SELECT count(*) AS screens, count(t.written) AS answered,
	       count(*) FILTER (WHERE t.number IS NULL OR t.number = a.last_task AND t.written IS NULL AND NOT t.skipped) AS remaining
	FROM tuples q LEFT JOIN LATERAL (SELECT * FROM tasks WHERE study = $1 AND tuple = q.id AND annotator = $2 ORDER BY repetition LIMIT 1) t ON true
	WHERE q.study = $1 AND q.version > 0 AND q.version = a.version`

// afterLastTask keeps the respondent's place, and notes when they are through. To count,
// they must have answered most of their screens, and not skipped them.
func (versionSupply) afterLastTask(session *AnnotatorSession) []statement {
	return []statement{{`
		UPDATE annotators a SET place_ends = now() + $3::interval,
			completed = completed OR (SELECT remaining = 0 AND 2 * answered > screens FROM (` + screensOf + `) own)
		WHERE study = $1 AND id = $2`, []any{session.Study.ID, session.Annotator.ID, session.Study.Settings.Lease()}}}
}

func (s versionSupply) waitOrLeave(ctx context.Context, session *AnnotatorSession) (study.Turn, error) {
	var moved, through bool
	err := s.work.QueryRow(ctx, `
		SELECT last_task <> $3 OR lease_ends IS NOT NULL OR completed OR NOT (`+takesPlaces+`),
		       (SELECT screens > 0 AND remaining = 0 FROM (`+screensOf+`) own)
		FROM annotators a WHERE study = $1 AND id = $2`, session.Study.ID, session.Annotator.ID, session.last.Number).Scan(&moved, &through)
	if err != nil {
		return study.Turn{}, orElse(err, errBadCredential)
	} else if moved {
		return study.Turn{}, errStale
	}
	if room, err := s.hasRoom(ctx, session); err != nil {
		return study.Turn{}, err
	} else if room && !through {
		return study.Turn{}, s.takeOverPlace(ctx, session.Study.ID)
	}
	return s.Leave(ctx, session)
}

// takeOverPlace is takeOver for a survey. It waits longer, since a newcomer who answers after all is a whole respondent too many.
func (s versionSupply) takeOverPlace(ctx context.Context, id int64) error {
	var holder int32
	err := s.work.QueryRow(ctx, `
		UPDATE annotators SET place_ends = NULL WHERE study = $1 AND `+isNewcomer+` AND id = (
			SELECT id FROM annotators a, LATERAL (SELECT leased_at FROM tasks WHERE study = $1 AND annotator = a.id AND number = a.last_task LIMIT 1) t
			WHERE study = $1 AND `+isNewcomer+` AND `+hasPlace+` AND greatest(leased_at, seen_at) <= now() - interval '1 minute' LIMIT 1)
		RETURNING id`, id).Scan(&holder)
	if err != nil {
		return orElse(err, nil)
	}
	return s.dropNewcomer(ctx, id, holder)
}

func (s versionSupply) hasRoom(ctx context.Context, session *AnnotatorSession) (room bool, err error) {
	st := session.Study
	err = s.work.QueryRow(ctx, `
		SELECT $4 AND (count(*) FILTER (WHERE completed AND `+takesPlaces+`) < $3 OR bool_or(id = $2 AND `+mayGoOn+`) IS TRUE)
		FROM annotators WHERE study = $1`, st.ID, session.Annotator.ID, st.Design.Respondents, st.State != study.Closed).Scan(&room)
	return room, err
}

func (s versionSupply) count(ctx context.Context, st *study.Study, p *study.Progress) error {
	r := new(study.Respondents)
	p.Respondents, p.Wanted = r, st.Design.Respondents*st.Design.Screens
	return s.db.QueryRow(ctx, `
		SELECT count(*) FILTER (WHERE completed), count(*) FILTER (WHERE NOT completed AND `+hasPlace+`),
		       count(*) FILTER (WHERE answered > 0 AND NOT `+hasPlace+`), coalesce(sum(answered - tested) FILTER (WHERE completed), 0)
		FROM annotators WHERE study = $1 AND `+takesPlaces, st.ID).Scan(&r.Finished, &r.Answering, &r.DroppedOut, &p.Done)
}

// addVersions stores the versions of a survey's design that it has never had.
func addVersions(ctx context.Context, tx pgx.Tx, l *study.Ledger) error {
	var had int32
	if err := tx.QueryRow(ctx, `SELECT coalesce(max(version), 0) FROM tuples WHERE study = $1`, l.Study.ID).Scan(&had); err != nil {
		return err
	}
	screens, err := design.DrawWork(l)
	if err != nil {
		return err
	}
	return insertTuples(ctx, tx, l.Study.ID, slices.DeleteFunc(screens, func(t study.Tuple) bool { return t.Version <= had }))
}

// itemsSeen lists the items on the screens that the annotator $2 answered, in the order in which they first came.
const itemsSeen = `ARRAY(
	SELECT item FROM tasks t JOIN tuples u ON u.study = t.study AND u.id = t.tuple, unnest(shown) WITH ORDINALITY AS s (item, place)
	WHERE t.study = $1 AND annotator = $2 AND written IS NOT NULL AND purpose = 'work' GROUP BY item ORDER BY min(ARRAY[number, place]))`

// AnchorItems returns the items of which a respondent is asked whether they matter at all.
func (s *Store) AnchorItems(ctx context.Context, session *AnnotatorSession) ([]study.ItemView, error) {
	var items []int32
	if err := s.work.QueryRow(ctx, `SELECT `+itemsSeen, session.Study.ID, session.Annotator.ID).Scan(&items); err != nil {
		return nil, err
	}
	return s.ItemViews(ctx, session.Study.ID, items)
}

// SampleAnchor returns the AnchorItems of someone who answers the first version, for a preview.
func (s *Store) SampleAnchor(ctx context.Context, id int64) ([]study.ItemView, error) {
	items, err := queryValues[int32](ctx, s.db, `
		SELECT item FROM tuples, unnest(items) WITH ORDINALITY AS s (item, place)
		WHERE study = $1 AND version = 1 GROUP BY item ORDER BY min(ARRAY[id, place])`, id)
	if err != nil {
		return nil, err
	}
	return s.ItemViews(ctx, id, items)
}

// SaveAnchor records which of the AnchorItems matter to a respondent, by their positions from 1. The first answer stands.
func (s *Store) SaveAnchor(ctx context.Context, session *AnnotatorSession, positions []int) error {
	if !session.Study.Design.Anchor || !session.Annotator.Completed {
		return study.Errorf(study.Conflict, "Only an anchored survey asks which items matter, after its last screen.")
	}
	return execOne(ctx, s.work, study.Invalidf("matters", "Choose only among the items that are listed."), `
		UPDATE annotators SET matters = coalesce(matters, ARRAY(SELECT DISTINCT seen[position] FROM unnest($3::bigint[]) position ORDER BY 1))
		FROM (SELECT `+itemsSeen+`) offered (seen)
		WHERE study = $1 AND id = $2 AND NOT EXISTS (SELECT FROM unnest($3::bigint[]) position WHERE position NOT BETWEEN 1 AND cardinality(seen))`,
		session.Study.ID, session.Annotator.ID, positions)
}
