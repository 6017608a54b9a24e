// Package load runs simulated annotators against a server on this machine, through
// its API or its pages, and checks afterwards that nothing they sent was lost.
package load

import (
	"bytes"
	"cmp"
	"context"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"time"

	"extrema/internal/design/simulate"
	"extrema/internal/study"
	"extrema/scoring"
)

// A Study is a simulated world, set up on a server.
type Study struct {
	ID string
	// URL is the server's. It may be changed between runs.
	URL        string
	world      *simulate.World
	kind       kind
	adminToken string
	tokens     []string
	numberOf   map[string]int32
	client     *http.Client
}

// Create makes a study of the world's items on the server at address, with a
// personal link for each of the world's annotators. Tuples of one item make it a rating study.
func Create(ctx context.Context, address, adminToken string, world *simulate.World, design study.Design) (*Study, error) {
	if err := checkLoopback(address); err != nil {
		return nil, err
	}
	st := &study.Study{Kind: study.BestWorst, Design: design}
	if design.TupleSize == 1 {
		st.Kind = study.Rated
	}
	s := &Study{
		URL: address, world: world, kind: kindOf(st), adminToken: adminToken, numberOf: map[string]int32{},
		client: &http.Client{Timeout: time.Minute, Transport: &http.Transport{}},
	}
	items := make([]map[string]string, len(world.Items))
	for i, item := range world.Items {
		items[i], s.numberOf[item.ID] = s.kind.item(i, item), int32(i)
	}
	created, err := post[struct{ ID string }](ctx, s, "/studies", struct {
		Name       string              `json:"name"`
		Items      []map[string]string `json:"items"`
		Design     study.Design        `json:"design"`
		Kind       study.Kind          `json:"kind"`
		Dimensions []study.Dimension   `json:"dimensions,omitempty"`
	}{"Simulated load", items, design, st.Kind, s.kind.dimensions})
	if err != nil {
		return nil, err
	}
	s.ID = created.ID
	for _, annotator := range world.Annotators {
		added, err := post[struct{ Token string }](ctx, s, "/studies/"+s.ID+"/annotators", map[string]string{"name": annotator.Name})
		if err != nil {
			return nil, err
		}
		s.tokens = append(s.tokens, added.Token)
	}
	return s, nil
}

func checkLoopback(address string) error {
	parsed, err := url.Parse(address)
	if err != nil {
		return err
	}
	if ip, err := netip.ParseAddr(parsed.Hostname()); err != nil || !ip.IsLoopback() {
		return fmt.Errorf("%s is not a loopback address such as http://127.0.0.1:8080: load is for this machine only", address)
	}
	return nil
}

func post[Reply, Body any](ctx context.Context, s *Study, path string, body Body) (reply Reply, err error) {
	encoded, err := json.Marshal(body)
	if err != nil {
		return reply, err
	}
	var text bytes.Buffer
	if err := call(ctx, s.client, http.MethodPost, s.URL+"/api/v1"+path, bearer(s.adminToken), encoded, &text); err != nil {
		return reply, err
	}
	return reply, json.Unmarshal(text.Bytes(), &reply)
}

func bearer(token string) http.Header {
	return http.Header{"Authorization": {"Bearer " + token}, "Content-Type": {"application/json"}}
}

// A statusError is an answer other than success.
type statusError struct {
	status int
	body   string
}

func (r *statusError) Error() string { return fmt.Sprintf("status %d: %.300s", r.status, r.body) }

// call makes a request, and leaves the body of its answer in reply.
func call(ctx context.Context, client *http.Client, method, address string, header http.Header, body []byte, reply *bytes.Buffer) error {
	request, err := http.NewRequestWithContext(ctx, method, address, bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header = header
	response, err := client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	reply.Reset()
	if _, err = io.Copy(reply, response.Body); err == nil && response.StatusCode >= http.StatusMultipleChoices {
		return &statusError{response.StatusCode, reply.String()}
	}
	return err
}

// Table fetches one of the study's tables, such as "scores", and calls each with a
// look-up of every row's cells. A column that the table lacks is blank.
func (s *Study) Table(ctx context.Context, name string, each func(cell func(column string) string)) error {
	var text bytes.Buffer
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	fetch := func() error {
		return call(ctx, s.client, http.MethodGet, s.URL+"/api/v1/studies/"+s.ID+"/"+name, bearer(s.adminToken), nil, &text)
	}
	err := fetch()
	for ; worthRetrying(ctx, err); err = fetch() { // The server may still be recovering from a fault.
		time.Sleep(retryDelay)
	}
	if err != nil {
		return err
	}
	records, err := csv.NewReader(&text).ReadAll()
	if err != nil {
		return err
	}
	for _, record := range records[1:] {
		each(func(column string) string {
			if i := slices.Index(records[0], column); i >= 0 {
				return record[i]
			}
			return ""
		})
	}
	return nil
}

// Accuracy returns Spearman's correlation of the server's scores with the truth,
// over the items that have one.
func (s *Study) Accuracy(ctx context.Context) (float64, error) {
	var scores, truth []float64
	err := s.Table(ctx, "scores", func(cell func(string) string) {
		if score, err := strconv.ParseFloat(cmp.Or(cell("score"), cell("mean")), 64); err == nil {
			scores, truth = append(scores, score), append(truth, s.world.Truth[s.numberOf[cell("item")]])
		}
	})
	return scoring.Spearman(scores, truth), err
}

// Close drops the connections to the server.
func (s *Study) Close() { s.client.CloseIdleConnections() }
