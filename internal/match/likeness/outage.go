package likeness

import (
	"slices"
	"strings"

	"mcp-memory/internal/base/lazy"
)

// An outage is a failure to reach a service. Its cure seldom quotes the error: "Postgres runs on 5544" shares
// no word with "dial tcp [::1]:5432: connection refused". The zero outage is none.
type outage struct {
	// ports are those that could not be reached, and services the names of what usually listens on them.
	ports, services []string
	command         []token
	// clues lead to the documents that may explain it.
	clues []token
}

var usualServices = map[string]string{
	"5432": "postgres", "3306": "mysql", "6379": "redis", "27017": "mongo", "9200": "elasticsearch", "9092": "kafka",
	"5672": "rabbitmq", "11211": "memcached", "1433": "sql server", "11434": "ollama",
}

var (
	outageSign = lazy.Regexp(`(?i)connection refused|ECONNREFUSED|(?:failed|unable|could ?n[o']t|can[n']?o?t) ` +
		`(?:to )?(?:connect|reach)|connect(?:ion)? to .*(?:failed|timed out)|actively refused|拒绝连接|连接被拒绝|积极拒绝`)
	portNumber = lazy.Regexp(`(?i)(?:localhost|\d\.\d+|::1\]?|\bport)[:= ] ?(\d{2,5})\b`)
	setUpWord  = lazy.Regexp(`(?i)\b(?:start|ports?|runs on|listens?|compose|vpn|tunnel)\b|启动|端口|映射`)
)

// read notes what one line of a command's output says of an outage.
func (o *outage) read(line, command string) {
	if !outageSign().MatchString(line) {
		return
	}
	for _, match := range portNumber().FindAllStringSubmatch(line, -1) {
		o.ports = append(o.ports, match[1])
		if service := usualServices[match[1]]; service != "" {
			o.services = append(o.services, service)
		}
	}
	o.command = scan(command)
	o.clues = scan(strings.Join(slices.Concat(o.ports, o.services, []string{command}), ", "))
}

// explainedBy is enough for an offer if a text has the port, or tells how to set up the service or the command.
func (o outage) explainedBy(body string) (score float64) {
	if len(o.clues) == 0 {
		return 0
	}
	tokens, lower := scan(body), strings.ToLower(body)
	hasPort := func(port string) bool { return len(port) > 3 && hasRun(tokens, scan(port)) }
	if slices.ContainsFunc(o.ports, hasPort) {
		score += minQuoted
	}
	namesService := slices.ContainsFunc(o.services, func(name string) bool { return strings.Contains(lower, name) })
	namesCommand := len(o.command) > 1 && hasRun(tokens, o.command)
	if (namesService || namesCommand) && setUpWord().MatchString(body) {
		score += minQuoted
	}
	return score
}
