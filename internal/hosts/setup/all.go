package setup

import (
	"slices"
	"strings"

	"mcp-memory/internal/base/advice"
)

// A Part is the share of one host, or of the program itself, in a set-up of all hosts.
type Part struct {
	Name string `json:"name"`
	Plan
	// Err is why there is no plan. It need not hold up another host.
	Err error `json:"-"`
	// Failure is the text of Err, or of a failed step. The caller fills it in as it carries out the plan.
	Failure string `json:"error,omitempty"`
}

// ProgramPart names the part that copies the program, which comes first, or that deletes the copy, which comes last.
const ProgramPart = "the program"

// PlanAll works out a request for every host that is on this machine, and changes nothing. A removal leaves nothing
// of ours but the memory.
func (m Machine) PlanAll(req Request) (parts []Part, err error) {
	req.isForAll = true
	// keepers will go on starting the lasting copy after a removal.
	var keepers []string
	for _, status := range m.Survey() {
		otherProfile := req.Profile != "" && status.profile != "" && status.profile != req.Profile
		part := Part{Name: status.Name}
		if !otherProfile && (status.State != Missing || req.Remove) {
			part.Plan, part.Err = m.planHost(req.about(status))
			parts = append(parts, part)
		}
		if status.Program == m.lastingCopy() && len(part.Steps) == 0 {
			keepers = append(keepers, status.Name)
		}
	}
	if req.Remove {
		program := Part{Name: ProgramPart, Plan: m.planCopysRemoval()}
		if keepers != nil {
			program.Plan = Plan{Remarks: []string{"Its copy stays for " + strings.Join(keepers, " and ") + "."}}
		}
		parts = append(parts, program)
		return slices.DeleteFunc(parts, Part.isEmpty), nil
	}
	if parts == nil {
		return nil, advice.New("no host was found on this machine",
			"install and start one first, or name it, as in `mcp-memory setup claude-code`")
	}
	if program := (Part{Name: ProgramPart, Plan: m.planProgram()}); !program.isEmpty() {
		parts = slices.Insert(parts, 0, program)
	}
	return parts, nil
}

// about narrows a request for all hosts to one of them.
func (req Request) about(status Status) Request {
	if req.Host = status.host; status.host != dshName || status.profile != "" {
		req.Profile = status.profile
	}
	return req
}

func (p Part) isEmpty() bool { return p.Err == nil && len(p.Steps) == 0 && len(p.Remarks) == 0 }
