package guard

import (
	"regexp"
	"strings"

	"mcp-memory/internal/base/lazy"
)

const hostPattern = `(?P<host>\[[0-9a-fA-F:]+\]|[\w.-]+)`

var (
	// inUserInfo takes a password as people paste it, with its #, / and @ unescaped.
	inUserInfo = lazy.Regexp(`(?P<scheme>[a-zA-Z][a-zA-Z0-9+.-]*)://(?P<user>[\w.~%+$<>{}@\\-]*):` +
		`(?P<password>[!#-~\p{Latin}]+?)@` +
		hostPattern + `(?:$|[^\w.@#$%^!+=&~*-]|\*\*)`)
	// inDSN is the form of Go's MySQL driver.
	inDSN   = lazy.Regexp(`[\w.-]+:(?P<password>[!#-~]+?)@tcp\(` + hostPattern)
	inQuery = lazy.Regexp(`://(?:[^\s/@]*@)?` + hostPattern + `[!#-~]*?[?&;](?i:password|passwd|pwd|pass)=` +
		`(?P<password>[!#-%(-:<-_a-~]+)`)
	// inSettings is a connection string of libpq, ADO.NET or ODBC.
	inSettings = lazy.Regexp(`(?i:\bhost|\bserver|data source)=(?:tcp:)?` + hostPattern +
		`[^\n]{0,200}?[; ](?i:password|pwd)=` +
		`(?P<password>[!#-:<-_a-~]+)`)
	passwordFirst = lazy.Regexp(
		`(?i:password|pwd)=(?P<password>[!#-:<-_a-~]+)[; ][^\n]{0,200}?(?i:\bhost|\bserver|data source)=(?:tcp:)?` +
			hostPattern)

	standIn = lazy.Regexp(`^'?(?:[<{\[].*|\$[{(].*|#\{.*|%\(\w+\)s|\$[a-z]*[Pp]ass[a-z]*|\d{1,2}|` +
		`\$(?:[A-Z_]+\d?|[a-z_]+|env:\w+)|%(?:\w+%|s)|[*xX.…]+|` +
		`[A-Z_]*(?:PASS|PWD|SECRET|TOKEN|KEY)[A-Z_]*|` +
		`(?i:(?:[a-z]+[_-])*(?:your|my|db)?(?:pass(?:word|wd)?|pwd?|secret|token)(?:[_-]?here)?|` +
		`change[_-]?me|redacted|hidden|masked|removed|placeholder))['.,)]*$`)
	// A name with no dot is a container or a machine next door.
	localHost = lazy.Regexp(`(?i)^(?:[\w-]+|127(?:\.\d+){3}|0\.0\.0\.0|\[::1\]|` +
		`.+\.localhost|host\.docker\.internal)\.?$`)
	// port matches what follows the colon of an address that is not followed by a password.
	port = lazy.Regexp(`^\d{1,5}[^\w]`)
)

// passwords finds the passwords in URLs and connection strings to hosts that are not local.
func passwords(s string) (found []credential) {
	if strings.Contains(s, "://") && strings.Contains(s, "@") {
		found = passwordsIn(s, inUserInfo())
	}
	if strings.Contains(s, "@tcp(") {
		found = append(found, passwordsIn(s, inDSN())...)
	}
	if strings.Contains(s, "=") && mentionsPassword(s) {
		found = append(found, passwordsIn(s, inQuery())...)
		found = append(found, passwordsIn(s, inSettings())...)
		found = append(found, passwordsIn(s, passwordFirst())...)
	}
	return found
}

func mentionsPassword(s string) bool {
	s = strings.ToLower(s)
	return strings.Contains(s, "pass") || strings.Contains(s, "pwd")
}

func passwordsIn(s string, pattern *regexp.Regexp) (found []credential) {
	for _, at := range pattern.FindAllStringSubmatchIndex(s, -1) {
		group := func(name string) string {
			if i := pattern.SubexpIndex(name); i >= 0 {
				return s[at[2*i]:at[2*i+1]]
			}
			return ""
		}
		password := group("password")
		isAddress := port().MatchString(password) && isHost(group("scheme"), group("user"), password)
		// In git+ssh://git@host:team/repo@v1, the colon starts a path.
		isAddress = isAddress || strings.HasSuffix(group("scheme"), "ssh") && strings.Contains(group("user"), "@")
		if !isAddress && !standIn().MatchString(password) && !localHost().MatchString(group("host")) {
			start := at[2*pattern.SubexpIndex("password")]
			found = append(found, credential{"a URL with a password", start, start + len(password)})
		}
	}
	return found
}

// isHost tells https://shop.com:8443/by/ana@shop.com from postgres://ana:8443/x@shop.com.
func isHost(scheme, name, rest string) bool {
	switch {
	case strings.Contains(name, "@"):
		return false
	case name == "localhost" || strings.Contains(name, "."):
		return true
	}
	return strings.HasPrefix(scheme, "http") && strings.ContainsAny(rest, "/?,")
}
