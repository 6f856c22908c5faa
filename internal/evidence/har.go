package evidence

import (
	"cmp"
	"maps"
	"net/url"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/repro-project/repro/internal/redact"
	"github.com/repro-project/repro/script"
)

// object is a JSON object of the HAR 1.2 format, which is only ever written here.
type object = map[string]any

const (
	harTime = "2006-01-02T15:04:05.000Z07:00"
	// unknownSize is HAR's value for a size that was not measured.
	unknownSize = -1
)

func har(result *script.Result) []byte {
	version := "unknown"
	if build, ok := debug.ReadBuildInfo(); ok {
		version = cmp.Or(build.Main.Version, version)
	}
	list := []object{}
	for _, exchange := range result.Recording.Exchanges {
		list = append(list, harEntry(exchange))
	}
	return indented(object{"log": object{"version": "1.2", "creator": object{"name": "repro", "version": version}, "entries": list}})
}

func harEntry(e script.Exchange) object {
	protocol := strings.ToUpper(cmp.Or(e.Protocol, "HTTP/1.1"))
	request := object{
		"method": e.Method, "url": e.URL, "httpVersion": protocol, "cookies": []object{}, "headers": harHeaders(e.RequestHeaders),
		"queryString": harQuery(e.URL), "headersSize": unknownSize, "bodySize": len(e.RequestBody),
	}
	if e.RequestBody != "" {
		request["postData"] = object{"mimeType": header(e.RequestHeaders, "Content-Type"), "text": e.RequestBody}
	}
	content := object{"size": max(e.Size, int64(len(e.ResponseBody))), "mimeType": cmp.Or(e.MIMEType, "x-unknown")}
	if e.ResponseBody != "" {
		content["text"] = e.ResponseBody
	}
	response := object{
		"status": e.Status, "statusText": e.StatusText, "httpVersion": protocol, "cookies": []object{},
		"headers": harHeaders(e.ResponseHeaders), "content": content, "redirectURL": header(e.ResponseHeaders, "Location"),
		"headersSize": unknownSize, "bodySize": unknownSize,
	}
	if e.Failure != "" {
		response["_error"] = e.Failure
	}
	took := float64(max(0, e.Duration)) / float64(time.Millisecond)
	return object{
		"startedDateTime": e.At.UTC().Format(harTime), "time": took, "request": request, "response": response,
		"cache": object{}, "timings": object{"send": 0, "wait": took, "receive": 0}, "_resourceType": strings.ToLower(e.Kind),
	}
}

// harHeaders masks credentials by the header's name, since the redactor leaves short values alone.
func harHeaders(headers map[string]string) []object {
	list := []object{}
	for _, name := range slices.Sorted(maps.Keys(headers)) {
		for value := range strings.SplitSeq(headers[name], "\n") {
			if redact.Sensitive(name) {
				value = redact.Mask
			}
			list = append(list, object{"name": name, "value": value})
		}
	}
	return list
}

func harQuery(address string) []object {
	list := []object{}
	if parsed, err := url.Parse(address); err == nil {
		query := parsed.Query()
		for _, name := range slices.Sorted(maps.Keys(query)) {
			for _, value := range query[name] {
				list = append(list, object{"name": name, "value": value})
			}
		}
	}
	return list
}

func header(headers map[string]string, name string) string {
	for key, value := range headers {
		if strings.EqualFold(key, name) {
			return value
		}
	}
	return ""
}
