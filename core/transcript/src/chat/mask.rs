//! Hides what looks like a credential, before it is written or sent.

use std::borrow::Cow;
use std::sync::LazyLock;

use debrief_text::Order;
use regex::bytes::Regex;

pub const MASK: &str = "[masked]";

/// Secrets that their shape or their place gives away. The first group that took part in the match is the secret.
const CERTAIN: &str = r#"(?x-u)
    -----BEGIN[\ A-Z]*PRIVATE\ KEY[\ A-Z]*-----\s*([A-Za-z0-9+/=\s\\:,]*[A-Za-z0-9+/=])
  | \b( (?:sk|pk|rk)[-_](?:live|test|ant|proj|or)[-_][\w-]{8,} | sk-[\w-]{20,} | gh[pousr]_\w{16,} | github_pat_\w{16,}
      | glpat-[\w-]{16,} | xox[a-z]-[\w-]{10,} | (?:AKIA|ASIA)[A-Z0-9]{16} | AIza[\w-]{30,} | ya29\.[\w.-]{20,}
      | (?:hf|npm|whsec|gsk)_[A-Za-z0-9]{20,} | pypi-[\w-]{30,} | SG\.[\w-]{16,}\.[\w-]{16,}
      | eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]* )
  | ://[^\s/:@]*:([^\s/]+)@
  | (?:hooks\.slack\.com/services|discord(?:app)?\.com/api/webhooks)/([\w/-]{10,})
  | \s(?:-u|--user)\ ["']?[\w.@-]+:([^\s"'$]{4,})
  | \b(?:mysql|mariadb)[^\n`|&]{0,200}?\ -p["']?([^\s"'`$]{4,})
  | --password\ ["']?([^\s"'`$<]*[0-9][^\s"'`]*)
  | (?i:authorization)["']?:\s*["']?(?i:basic|bearer|token)\ ([\w.~+/=-]{8,})
"#;

/// A value under a name that calls it a secret. It may as well be code or prose, which `is_secret` sorts out.
const NAMED: &str = r#"(?xi-u)
    (?P<name> pass(?:word|wd|phrase) | pwd | _pass | secret(?:[_-]?key(?:_base)?)? | token | credentials? | bearer
      | (?:api|access|private|account|auth|signing|encryption|license)[_\ -]?key )
    (?P<joint> \\?["'`*]*[\ \t]*(?::=|=>|[=:])[*\ \t]* | ["'`*]*(?:\ in\ [^\s:=]+)?\ (?:is|was|to)\ | \ )
    (?: \\?"(?P<double>[^"\\\n]{3,})\\?" | '(?P<single>[^'\n]{3,})' | `(?P<code>[^`\n]{3,})` | (?P<bare>[^\s"'`,;&\\]{3,}) )
"#;

#[expect(clippy::expect_used, reason = "a pattern in the source fails on every input or on none")]
static PATTERNS: LazyLock<[Regex; 2]> =
    LazyLock::new(|| [CERTAIN, NAMED].map(|source| Regex::new(source).expect("a valid built-in pattern")));

/// `text` with [`MASK`] for each credential. Its lines stay where they are.
pub fn mask(text: &str) -> Cow<'_, str> {
    let [certain, named] = &*PATTERNS;
    let by_shape = certain.captures_iter(text.as_bytes()).filter_map(|found| found.iter().skip(1).flatten().next());
    let mut secrets: Vec<_> = by_shape.map(|secret| secret.range()).collect();
    secrets.extend(named.captures_iter(text.as_bytes()).filter_map(|found| {
        let part = |name| text.get(found.name(name)?.range());
        let quoted = found.name("double").or(found.name("single"));
        let place = quoted.or(found.name("code")).or(found.name("bare"))?;
        let whole = text.get(place.start()..place.end() + past_ampersand(text.get(place.end()..)?))?;
        let value = if found.name("bare").is_some() { whole.trim_end_matches(['.', ')', '}', ':']) } else { whole };
        is_secret(part("name")?, part("joint")?, value, quoted.is_some())
            .then(|| place.start()..place.start() + value.len())
    }));
    if secrets.is_empty() {
        return Cow::Borrowed(text);
    }
    secrets.order_by_key(|secret| secret.start);
    let (mut masked, mut done) = (String::with_capacity(text.len()), 0);
    for secret in secrets {
        if let Some(before) = text.get(done..secret.start) {
            masked.push_str(before);
            masked.push_str(MASK);
        }
        masked.extend(text.get(secret.start.max(done)..secret.end).unwrap_or_default().matches('\n'));
        done = done.max(secret.end);
    }
    masked.push_str(text.get(done..).unwrap_or_default());
    Cow::Owned(masked)
}

/// How far a value goes on. An ampersand ends it only where it starts a query's next field, or the next command.
fn past_ampersand(rest: &str) -> usize {
    const LONGEST_VALUE: usize = 200;
    let is_value = |c: &char| !c.is_whitespace() && !"\"'`,;=".contains(*c);
    let length = rest.chars().take(LONGEST_VALUE).take_while(is_value).map(char::len_utf8).sum();
    let goes_on = rest.starts_with('&') && !rest.starts_with("&&") && !rest[length..].starts_with('=');
    if goes_on { length } else { 0 }
}

fn is_secret(name: &str, joint: &str, value: &str, is_quoted: bool) -> bool {
    let has = |test: fn(char) -> bool| value.contains(test);
    let (has_digit, has_letter) = (has(|c| c.is_ascii_digit()), has(char::is_alphabetic));
    let is_stand_in = value.starts_with(['$', '<', '{', '[', '%', '*', '=', '/', '~']) || value.contains("...");
    let is_variable = value.contains('_') && !has(char::is_lowercase) && !has_digit;
    let is_code = !is_quoted && (value.contains(['(', '[', '<']) || (value.contains(['.', ':']) && !has_digit));
    if is_stand_in || is_variable || is_code || value.len() < 4 {
        return false;
    }
    let is_password = name.to_ascii_lowercase().contains("pass") || name.eq_ignore_ascii_case("pwd");
    let looks_random = has_digit && has_letter && value.len() >= if is_password { 6 } else { 12 };
    match joint.trim_matches(['"', '\'', '`', '*', '\\']) {
        " " => looks_random && value.len() >= 10 && !value.contains([' ', '/']),
        joint if !joint.contains([':', '=']) => looks_random || (is_password && is_quoted),
        // With no spaces round it, the sign is that of an environment variable or a connection string.
        "=" if is_password => !["none", "null", "true", "false", "password"].contains(&&*value.to_ascii_lowercase()),
        _ if is_quoted => is_password || (value.len() >= 8 && !value.contains(' ')),
        _ => (has_digit && (is_password || (has_letter && value.len() >= 8))) || value.len() >= 20,
    }
}
