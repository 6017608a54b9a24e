package server_test

import (
	"fmt"
	"os"
	"path"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The columns that release 483663d gave, as patterns. Later ones may follow them.
const (
	releasedScores      = "item,score,stderr,rank,counting,best,worst,appearances,(component,)?text,class"
	releasedPotato      = "item_id,text,score,best_count,worst_count,appearances,rank"
	releasedMeans       = "class,score,stderr,items"
	releasedReliability = "spearman,spearman_sd,pearson,pearson_sd,spearman_brown"
	releasedJudgments   = "Item1,Item2,Item3,Item4,BestItem,WorstItem,Annotator,Dimension,Status,Time,Seconds"
	releasedAnnotators  = "annotator,judgments,agreement,weight,flagged,median_seconds,too_fast,%s_share,one_%[1]s," +
		"answered,tests,tests_passed,test_accuracy,excluded,outcome,way_in,joined,consent_version,consented"
)

// releasedStudies are what that release's manual shows: a new study's fields, an answer, and the columns of its tables.
var releasedStudies = []struct {
	fields, answer string
	tables         map[string]string
}{
	{`"design": {"kind": "fixed", "tuple_size": 4, "factor": 2, "judgments_per_tuple": 2, "seed": 3}`, `{"best": 2, "worst": 4}`, map[string]string{
		"scores?method=counting&scale=0-1": releasedScores, "scores?method=plackett-luce&scale=0-100": releasedScores,
		"scores?layout=potato": releasedPotato, "scores?by=class": releasedMeans,
		"reliability?method=bradley-terry": releasedReliability + ",replication", "judgments": releasedJudgments,
		"tuples": "Item1,Item2,Item3,Item4", "annotators": fmt.Sprintf(releasedAnnotators, "position"),
	}},
	{`"design": {"kind": "adaptive", "tuple_size": 4, "budget": 48}`, `{"best": 2, "worst": 4}`, map[string]string{
		"scores?method=weighted": releasedScores, "reliability": releasedReliability + ",replication", "judgments": releasedJudgments + ",Half",
	}},
	{`"preset": "best-worst", "design": {"kind": "adaptive", "target_reliability": 0.95}`, `{"best": 2, "worst": 4}`, nil},
	{`"dimensions": [{"name": "a", "question": "A?", "best": "Most", "worst": "Least"}, {"name": "b", "question": "B?", "best": "Most", "worst": "Least"}],
	  "settings": {"instructions": "Choose.", "quota": 2, "lease_minutes": 5, "language": "de"}`,
		`{"judgments": [{"best": 2, "worst": 4}, {"best": 1, "worst": 2}]}`, map[string]string{"scores?dimension=b": releasedScores, "judgments": releasedJudgments}},
	{`"preset": "valence-arousal", "design": {"judgments_per_tuple": 5}`, `{"judgments": [{"rating": 7}, {"rating": 3}]}`, map[string]string{
		"scores": "item,dimension,mean,sd,n,outliers,text,class", "scores?dimension=valence&by=class": releasedMeans,
		"reliability": "dimension,trim," + releasedReliability + ",alpha,alpha_ordinal",
		"judgments":   "Item,Rating,Annotator,Dimension,Status,Time,Seconds,Outlier", "annotators?dimension=arousal": fmt.Sprintf(releasedAnnotators, "value"),
	}},
	{`"preset": "valence-arousal-dominance"`, `{"judgments": [{"rating": 7}, {"rating": 3}, {"rating": 9}]}`, nil},
	{`"preset": "likert"`, `{"rating": 5}`, nil},
	{`"kind": "rating", "dimensions": [{"name": "a", "question": "A?", "scale": {"min": 0, "max": 1, "labels": ["No", "Yes"]}}]`, `{"rating": 0}`, nil},
}

// If a promise is broken on purpose, give the upgrade step in CHANGELOG.md, and change this test.
func TestTheReleasedAPIStillHolds(t *testing.T) {
	t.Parallel()
	released, err := os.ReadFile("testdata/openapi-483663d.yaml")
	require.NoError(t, err)
	const announcedVerdicts = "one-annotator, few-people, undecided, "
	a := start(t)
	c, admin := newContract(t, []byte(strings.Replace(string(released), "enum: [empty, ", "enum: [empty, "+announcedVerdicts, 1))), a.as(a.Admin)
	var items []string
	for i := range 12 {
		items = append(items, fmt.Sprintf(`{"id": "%d", "text": "word %[1]d", "class": "c%d"}`, i, i%2))
	}
	for _, st := range releasedStudies {
		id := decode[map[string]string](t, c.call(admin, 201, "POST /studies", "", `{"name": "s", "items": [`+strings.Join(items, ",")+`], `+st.fields+`}`))["id"]
		for _, name := range []string{"ann", "bo"} {
			annotator := a.withToken(decode[map[string]string](t, c.call(admin, 201, "POST /studies/{study}/annotators", id, `{"name": "`+name+`"}`))["token"])
			task := decode[turn](t, c.call(annotator, 200, "GET /task", "", "")).Task.ID
			next := c.call(annotator, 200, "POST /task/{task}", task, st.answer)
			assert.Equal(t, next.body, c.call(annotator, 200, "POST /task/{task}", task, st.answer).body, "an answer may be sent again")
			c.call(annotator, 403, "GET /studies", "", "")
		}
		for table, columns := range st.tables {
			assert.Regexp(t, "^"+columns+"[,\n]", c.call(admin, 200, "GET /studies/{study}/"+table, id, "").body, table)
		}
		for _, format := range []string{"csv", "tsv", "json", "xlsx"} {
			c.call(admin, 200, "GET /studies/{study}/judgments?format="+format, id, "")
		}
		c.call(admin, 200, "GET /studies/{study}", id, "")
		c.call(admin, 200, "POST /studies/{study}/goal", id, `{"reliability": 0.95, "stop": true, "hourly_pay": 12}`)
		c.call(admin, 200, "GET /studies/{study}/outlook", id, "")
		c.call(admin, 200, "POST /studies/{study}/state", id, `{"state": "paused"}`)
	}
	c.call(admin, 200, "GET /studies/{study}/archive", "1", "")
	c.call(admin, 200, "GET /studies", "", "")
	c.call(a.visitor(), 200, "GET /openapi.yaml", "", "")
	c.call(a.visitor(), 401, "GET /studies", "", "")
	c.call(admin, 404, "GET /studies/{study}", "99", "")
	c.call(admin, 409, "POST /studies/{study}/annotators", "1", `{"name": "ann"}`)
	c.call(admin, 422, "POST /studies/{study}/goal", "1", `{"unknown": 1}`)
	c.call(admin, 422, "GET /studies/{study}/scores?unknown=1", "1", "")

	rater := a.withToken(a.Tokens(pictureStudy(a), "ann")[0])
	picture := decode[struct {
		Task struct{ Items []struct{ Media string } }
	}](t, c.call(rater, 200, "GET /task", "", "")).Task.Items[0].Media
	c.call(rater, 200, "GET /media/{file}", path.Base(picture), "")
	assert.Empty(t, c.untried)
}
