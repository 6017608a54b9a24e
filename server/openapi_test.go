package server_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"extrema/internal/importer/media"
	"extrema/internal/study"
	"extrema/internal/tabular"
	"extrema/server"
)

// A contract checks calls against a description of the API.
type contract struct {
	*openapi3.T
	t testing.TB
	// untried holds the operations that have not succeeded yet.
	untried map[string]bool
}

func newContract(t testing.TB, yaml []byte) *contract {
	description, err := openapi3.NewLoader().LoadFromData(yaml)
	require.NoError(t, err)
	require.NoError(t, description.Validate(t.Context()))
	c := &contract{description, t, map[string]bool{}}
	for path, item := range description.Paths.Map() {
		for method := range item.Operations() {
			c.untried[method+" "+path] = true
		}
	}
	return c
}

// contractOf holds a server to the description that it gives of itself, which must name every field.
func contractOf(a *app) *contract {
	c := newContract(a.t, []byte(a.visitor().get("/api/v1/openapi.yaml").body))
	for _, item := range c.Paths.Map() {
		for _, operation := range item.Operations() {
			for _, response := range operation.Responses.Map() {
				if body := response.Value.Content["application/json"]; body != nil {
					forbidUndescribed(body.Schema)
				}
			}
		}
	}
	return c
}

// forbidUndescribed makes a schema stricter than clients should be, so that no field goes undescribed.
func forbidUndescribed(schema *openapi3.SchemaRef) {
	if schema == nil {
		return
	}
	for _, property := range schema.Value.Properties {
		schema.Value.WithoutAdditionalProperties()
		forbidUndescribed(property)
	}
	forbidUndescribed(schema.Value.Items)
}

// call makes a call such as "GET /studies/{study}", with id in the braces' place.
func (c *contract) call(caller *client, want int, operation, id, body string) reply {
	c.t.Helper()
	method, address, _ := strings.Cut(operation, " ")
	pattern, _, _ := strings.Cut(address, "?")
	address = "/api/v1" + regexp.MustCompile(`{\w+}`).ReplaceAllString(address, id)
	answer := caller.do(method, address, "application/json", strings.NewReader(body))
	require.Equal(c.t, want, answer.status, "%s: %s", operation, answer.body)

	item := c.Paths.Value(pattern)
	sent := &openapi3filter.RequestValidationInput{
		Request:    httptest.NewRequestWithContext(c.t.Context(), method, address, strings.NewReader(body)),
		PathParams: map[string]string{"study": id, "task": id, "file": id},
		Route:      &routers.Route{Spec: c.T, Path: pattern, PathItem: item, Method: method, Operation: item.GetOperation(method)},
		Options:    &openapi3filter.Options{AuthenticationFunc: openapi3filter.NoopAuthenticationFunc},
	}
	sent.Request.Header.Set("Content-Type", "application/json")
	described := sent.Route.Operation.Responses.Status(want)
	if want < http.StatusBadRequest {
		delete(c.untried, method+" "+pattern)
		require.NoError(c.t, openapi3filter.ValidateRequest(c.t.Context(), sent), operation)
		require.NotNil(c.t, described, operation)
		require.NotNil(c.t, described.Value.Content.Get(answer.header.Get("Content-Type")), operation)
	}
	assert.NoError(c.t, openapi3filter.ValidateResponse(c.t.Context(), &openapi3filter.ResponseValidationInput{
		RequestValidationInput: sent, Status: answer.status, Header: answer.header, Body: io.NopCloser(strings.NewReader(answer.body)),
		Options: &openapi3filter.Options{ExcludeResponseBody: !strings.Contains(answer.header.Get("Content-Type"), "json")},
	}), operation)
	return answer
}

func TestTheDescriptionHasEveryRouteAndNoOther(t *testing.T) {
	t.Parallel()
	routes := map[string]bool{}
	for _, route := range server.Routes() {
		if path, found := strings.CutPrefix(route[1], "/api/v1"); found {
			routes[route[0]+" "+regexp.MustCompile(`:(\w+)`).ReplaceAllString(path, "{$1}")] = true
		}
	}
	assert.Equal(t, routes, contractOf(start(t)).untried, "bring openapi.yaml up to date")
}

// pictureStudy makes an open study that rates one uploaded picture.
func pictureStudy(a *app) *study.Study {
	ctx, st := a.t.Context(), study.New(study.Rated)
	st.Name, st.Dimensions[0].Scale = "Pictures", study.Scale{Min: 1, Max: 5}
	picture, err := os.ReadFile("../internal/importer/media/testdata/moving.gif")
	require.NoError(a.t, err)
	files, err := media.List([]tabular.File{{Name: "dot.gif", Data: picture}})
	require.NoError(a.t, err)
	require.NoError(a.t, a.CreateStudy(ctx, a.Admin.ID, st, study.ItemList{Items: []study.Item{{ID: "dot", Media: "dot.gif"}}}))
	require.NoError(a.t, a.AddMedia(ctx, st.ID, files))
	require.NoError(a.t, a.UpdateStudy(ctx, st.ID, func(st *study.Study) error { return st.MoveTo(study.Open) }))
	return st
}

func TestAnswersAreAsDescribed(t *testing.T) {
	t.Parallel()
	a := start(t)
	c, admin := contractOf(a), a.as(a.Admin)
	var items []string
	for i := range 12 {
		items = append(items, fmt.Sprintf(`{"id": "%d", "text": "word %[1]d", "group": "g%d"}`, i, i%2))
	}
	const scale = `"question": "How much?", "best": "Very", "worst": "Not", "scale": {"min": 1, "max": 2, "labels": ["No", "Yes"]}`
	for _, kind := range []struct{ fields, answer, query string }{
		{`"design": {"judgments_per_tuple": 2}, "settings": {"quota": 24}`, `{"best": 1, "worst": 2}`, "method=counting&scale=0-1"},
		{`"design": {"kind": "adaptive", "tuple_size": 3, "budget": 48}, "settings": {"quota": 4}`, `{"best": 1, "worst": 2}`, ""},
		{`"kind": "rating", "dimensions": [{"name": "a", ` + scale + `}, {"name": "b", ` + scale + `}]`, `{"judgments": [{"rating": 1}, {"rating": 2}]}`, "dimension=a"},
		{`"preset": "valence-arousal"`, `{"judgments": [{"rating": 1}, {"rating": 9}]}`, "dimension=arousal"},
	} {
		created := c.call(admin, 201, "POST /studies", "", `{"name": "s", "items": [`+strings.Join(items, ",")+`], `+kind.fields+`}`)
		id := decode[map[string]string](t, created)["id"]
		for _, name := range []string{"ann", "bo", "cy"} {
			added := c.call(admin, 201, "POST /studies/{study}/annotators", id, `{"name": "`+name+`"}`)
			annotator := a.withToken(decode[map[string]string](t, added)["token"])
			type turn struct{ Task *struct{ ID string } }
			for next := decode[turn](t, c.call(annotator, 200, "GET /task", "", "")); next.Task != nil; {
				next = decode[turn](t, c.call(annotator, 200, "POST /task/{task}", next.Task.ID, kind.answer))
			}
			c.call(annotator, 403, "GET /studies", "", "")
		}
		for _, table := range []string{"scores", "reliability", "judgments", "tuples", "annotators"} {
			for _, format := range []string{"csv", "tsv", "json", "xlsx"} {
				c.call(admin, 200, "GET /studies/{study}/"+table+"?format="+format+"&"+kind.query, id, "")
			}
		}
		if !strings.Contains(kind.query, "dimension") {
			c.call(admin, 200, "GET /studies/{study}/scores?by=group&"+kind.query, id, "")
			c.call(admin, 200, "GET /studies/{study}/leaderboard", id, "")
			c.call(admin, 200, "GET /studies/{study}/respondents", id, "")
			c.call(admin, 200, "GET /studies/{study}/anchors", id, "")
		}
		admin.attach("/studies/"+id+"/attributes", []attachment{{"attributes", "people.csv", []byte("annotator,team\nann,red\n")}})
		c.call(admin, 200, "GET /studies/{study}/groups?by=team&"+kind.query, id, "")
		c.call(admin, 200, "POST /studies/{study}/annotator-kinds", id, `{"annotator": "cy", "kind": "model"}`)
		c.call(admin, 200, "GET /studies/{study}/model-comparison?format=json&"+kind.query, id, "")
		c.call(admin, 200, "GET /studies/{study}", id, "")
		c.call(admin, 200, "POST /studies/{study}/goal", id, `{"reliability": 0.8, "hourly_pay": 12}`)
		c.call(admin, 200, "GET /studies/{study}/outlook", id, "")
		c.call(admin, 200, "GET /studies/{study}/archive", id, "")
		c.call(admin, 200, "GET /studies/{study}/release?license=mit&model_names=true", id, "")
		c.call(admin, 201, "POST /studies/{study}/copies", id, `{"name": "again"}`)
		c.call(admin, 200, "POST /studies/{study}/state", id, `{"state": "closed"}`)
		c.call(admin, 422, "POST /studies/{study}/state", id, `{"state": "draft"}`)
	}
	annotator := a.withToken(a.Tokens(pictureStudy(a), "ann")[0])
	turn := decode[struct {
		Task struct{ Items []struct{ Media string } }
	}](t, c.call(annotator, 200, "GET /task", "", ""))
	c.call(annotator, 200, "GET /media/{file}", path.Base(turn.Task.Items[0].Media), "")
	respondent := a.withToken(a.Tokens(a.NewStudy(5, anchoredSurvey(2, 1)), "ann")[0])
	c.call(respondent, 409, "POST /anchor", "", `{"matters": [1]}`)
	c.call(respondent, 200, "GET /task", "", "")
	c.call(respondent, 200, "POST /task/{task}", "1-1", `{"best": 1, "worst": 2}`)
	c.call(respondent, 422, "POST /anchor", "", `{"matters": [5]}`)
	c.call(respondent, 422, "POST /anchor", "", `{}`)
	c.call(respondent, 200, "POST /anchor", "", `{"matters": []}`)
	c.call(admin, 200, "GET /studies", "", "")
	runStudyByScript(a, c)
	c.call(a.visitor(), 401, "GET /studies", "", "")
	c.call(a.visitor(), 200, "GET /openapi.yaml", "", "")
	assert.Empty(t, c.untried)
}
