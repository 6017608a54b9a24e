package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"extrema/internal/study"
)

// A supply is how a study shares its work out: from one queue of tuples, or in a version for each respondent.
type supply interface {
	// admit reports whether the annotator may be leased a task now.
	admit(ctx context.Context, session *AnnotatorSession) (bool, error)
	// waitOrLeave decides, when they got no task, whether one may come.
	waitOrLeave(ctx context.Context, session *AnnotatorSession) (study.Turn, error)
	hasRoom(ctx context.Context, session *AnnotatorSession) (bool, error)
	// findWork adds to the reads what offers each of a study's claims a tuple, and locks it.
	findWork(reads *pgx.Batch, claims []*exchange)
	// afterLastTask returns what must run, in the same transaction, once they have answered or skipped a task and got no other.
	afterLastTask(session *AnnotatorSession) []statement
	// count adds to a study's progress what its tuples do not show.
	count(ctx context.Context, st *study.Study, p *study.Progress) error
}

func (s *Store) supplyOf(st *study.Study) supply {
	if st.HasVersions() {
		return versionSupply{s}
	}
	return queueSupply{s}
}
