package redact

import (
	"reflect"
	"regexp"

	"github.com/repro-project/repro/script"
)

// Copy returns a deep copy of value with the secrets masked in every field of type string. Masking before
// encoding keeps a format intact whatever the secret is. Named string types are vocabulary, and stay as they are.
func Copy[T any](r *Redactor, value T) T {
	r.mask(reflect.ValueOf(&value).Elem())
	return value
}

// mask replaces v, and all that it refers to, with masked copies.
func (r *Redactor) mask(v reflect.Value) {
	masked := func(original reflect.Value) reflect.Value {
		copied := reflect.New(original.Type()).Elem()
		copied.Set(original)
		r.mask(copied)
		return copied
	}
	switch kind := v.Kind(); {
	case !v.CanSet() || v.IsZero() || v.Type() == reflect.TypeFor[[]byte]():
	case v.Type() == reflect.TypeFor[string]():
		v.SetString(r.String(v.String()))
	case kind == reflect.Pointer:
		v.Set(masked(v.Elem()).Addr())
	case kind == reflect.Interface:
		v.Set(masked(v.Elem()))
	case kind == reflect.Struct:
		for _, field := range v.Fields() {
			r.mask(field)
		}
	case kind == reflect.Slice:
		copied := reflect.MakeSlice(v.Type(), v.Len(), v.Len())
		reflect.Copy(copied, v)
		for i := range copied.Len() {
			r.mask(copied.Index(i))
		}
		v.Set(copied)
	case kind == reflect.Map:
		copied := reflect.MakeMap(v.Type())
		for key, value := range v.Seq2() {
			copied.SetMapIndex(key, masked(value))
		}
		v.Set(copied)
	}
}

var shortWord = regexp.MustCompile(`^([A-Za-z][a-z]{0,9}|\d{1,4})$`)

// Script returns a masked copy of s that can still be replayed. A secret that is one short word, such as
// "admin" or "password", is masked only in the prose: in a locator or an address it is the app's own word.
func (r *Redactor) Script(s *script.Script) *script.Script {
	if r == nil || s == nil {
		return s
	}
	distinct := New()
	r.mu.Lock()
	for form := range r.forms {
		if !shortWord.MatchString(form) {
			distinct.forms[form] = true
		}
	}
	r.mu.Unlock()

	s = Copy(distinct, s)
	prose := []*string{&s.Title}
	for i := range s.Steps {
		prose = append(prose, &s.Steps[i].Caption, &s.Steps[i].Source)
	}
	for i := range s.Guards {
		prose = append(prose, &s.Guards[i].Says)
	}
	if s.Check != nil {
		prose = append(prose, &s.Check.Subject, &s.Check.Source)
	}
	for _, text := range prose {
		*text = r.String(*text)
	}
	return s
}
