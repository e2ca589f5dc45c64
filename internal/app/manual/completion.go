package manual

import (
	"fmt"
	"strings"
)

// bashScript leaves file names to the shell's default, which knows how to quote them.
const bashScript = `%[1]s() {
	local word=$2 flag=$3
	[[ $flag == = ]] && flag=${COMP_WORDS[COMP_CWORD-2]}
	COMPREPLY=()
	case $flag in
%[3]s	*) [[ $word == -* ]] && COMPREPLY=($(compgen -W '%[4]s' -- "$word")) ;;
	esac
	return 0
}
complete -o default -F %[1]s %[2]s
`

func (p *Program) bash() string {
	var cases strings.Builder
	var flags []string
	for _, o := range p.options() {
		flags = append(flags, o.spellings[len(o.spellings)-1])
		if o.choices != nil {
			fmt.Fprintf(&cases, "\t%s) COMPREPLY=($(compgen -W '%s' -- \"$word\")) ;;\n",
				strings.Join(o.spellings, "|"), strings.Join(o.choices, " "))
		}
	}
	function := "_shortlist_" + strings.ReplaceAll(p.Name, "-", "_")
	return fmt.Sprintf(bashScript, function, p.Name, cases.String(), strings.Join(flags, " "))
}

func (p *Program) zsh() string {
	escape := strings.NewReplacer(`\`, `\\`, `[`, `\[`, `]`, `\]`, `:`, `\:`, `'`, `'\''`).Replace
	var out strings.Builder
	fmt.Fprintf(&out, "#compdef %s\n_arguments -s -S", p.Name)
	for _, o := range p.options() {
		action := " "
		if o.choices != nil {
			action = "(" + strings.Join(o.choices, " ") + ")"
		} else if o.takesPath() {
			action = "_files"
		}
		for _, flag := range o.spellings {
			switch {
			case o.argument == "":
				fmt.Fprintf(&out, " \\\n\t'%s[%s]'", flag, escape(o.usage))
			case strings.HasPrefix(flag, "--"):
				fmt.Fprintf(&out, " \\\n\t'*%s=[%s]:%s:%s'", flag, escape(o.usage), escape(o.argument), action)
			default:
				fmt.Fprintf(&out, " \\\n\t'*%s+[%s]:%s:%s'", flag, escape(o.usage), escape(o.argument), action)
			}
		}
	}
	if p.Operands != "" {
		out.WriteString(" \\\n\t'*:file:_files'")
	}
	return out.String() + "\n"
}

func (p *Program) fish() string {
	escape := strings.NewReplacer(`\`, `\\`, `'`, `\'`).Replace
	var out strings.Builder
	for _, o := range p.options() {
		fmt.Fprintf(&out, "complete -c %s", p.Name)
		for _, flag := range o.spellings {
			if name, long := strings.CutPrefix(flag, "--"); long {
				out.WriteString(" -l " + name)
			} else {
				out.WriteString(" -s " + flag[1:])
			}
		}
		switch {
		case o.choices != nil:
			fmt.Fprintf(&out, " -x -a '%s'", strings.Join(o.choices, " "))
		case o.takesPath():
			out.WriteString(" -r")
		case o.argument != "":
			out.WriteString(" -x")
		}
		fmt.Fprintf(&out, " -d '%s'\n", escape(o.usage))
	}
	return out.String()
}
