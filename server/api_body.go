package server

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"reflect"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"extrema/internal/study"
)

// withBody gives a handler the request's JSON body.
func withBody[T any](handle func(*request, T) error) handler {
	return func(r *request) error {
		var body T
		if err := readJSON(r, &body); err != nil {
			return err
		}
		return handle(r, body)
	}
}

// readJSON decodes the body. It refuses unknown fields, since a misspelt one
// would quietly leave a default in force.
func readJSON[T any](r *request, into *T) error {
	body, err := io.ReadAll(r.Request().Body)
	// Windows PowerShell starts its files with a byte-order mark.
	body = bytes.TrimSpace(bytes.TrimPrefix(body, []byte("\uFEFF")))
	switch {
	case err != nil:
		return unreadable(err)
	case !bytes.HasPrefix(body, []byte("{")):
		return study.Errorf(study.Invalid, "Send a JSON object as the body.")
	case !utf8.Valid(body):
		return study.Errorf(study.Invalid, "The body is not UTF-8.")
	}
	return decodeJSON(body, into)
}

func decodeJSON[T any](body []byte, into *T) error {
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(into)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return study.Invalidf(study.Field(fieldName(mismatch)), "The field %q takes %s, not the %s that was sent.", fieldName(mismatch), inJSONTerms(mismatch.Type), mismatch.Value)
	}
	if err == nil && decoder.InputOffset() < int64(len(body)) {
		err = errors.New("more follows the JSON value")
	}
	return unreadable(err)
}

// fieldName leaves out the Go names of embedded structs. No JSON name here has a capital.
func fieldName(mismatch *json.UnmarshalTypeError) string {
	return strings.Join(slices.DeleteFunc(strings.Split(mismatch.Field, "."), func(name string) bool {
		return strings.ContainsFunc(name, unicode.IsUpper)
	}), ".")
}

func inJSONTerms(t reflect.Type) string {
	switch t.Kind() {
	case reflect.String:
		return "a string"
	case reflect.Bool:
		return "true or false"
	case reflect.Float64:
		return "a number"
	case reflect.Slice:
		return "a list"
	case reflect.Struct, reflect.Map:
		return "an object"
	default:
		return "a whole number"
	}
}
