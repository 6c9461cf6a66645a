//! A model server's address, as people type it.

use std::net::IpAddr;

use debrief_text::problem::{Problem, Result};

use super::config::{ModelConfig, Provider};

#[derive(Debug, Clone, Default)]
pub struct Address {
    /// With no slash at the end.
    pub base: String,
    /// With its port.
    pub host: String,
    pub encrypted: bool,
}

impl Address {
    /// The messages never repeat what was typed, which may hold a key.
    pub fn of(config: &ModelConfig) -> Result<Self> {
        if config.provider == Provider::Exchange {
            return Ok(Self { base: config.command.clone(), host: "the model command".to_owned(), encrypted: false });
        }
        let typed = Some(config.base_url.trim()).filter(|url| !url.is_empty());
        let url = typed.unwrap_or(config.provider.facts().base_url);
        let (scheme, rest) = url.split_once("://").unwrap_or_default();
        let scheme = scheme.to_ascii_lowercase();
        let (host, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        if rest.contains(['@', '?', '#']) {
            return Err(Problem::bad_input(
                "The model server's address must not hold a password, a key or a query. Give the key separately.",
            ));
        }
        let fits_host = |c: char| c.is_alphanumeric() || "-._:[]".contains(c);
        if !matches!(scheme.as_str(), "http" | "https") || host.is_empty() || !host.chars().all(fits_host) {
            return Err(Problem::bad_input(
                "Give the model server's address with http:// or https://, such as http://127.0.0.1:8080/v1.",
            ));
        }
        let base = format!("{scheme}://{host}{}", api_root(path, config.provider));
        Ok(Self { base, host: host.to_ascii_lowercase(), encrypted: scheme == "https" })
    }

    pub fn is_this_device(&self) -> bool {
        let name = match self.host.strip_prefix('[') {
            Some(bracketed) => bracketed.split(']').next(),
            None => self.host.split(':').next(),
        };
        name.is_some_and(|name| name == "localhost" || name.parse().is_ok_and(|ip: IpAddr| ip.is_loopback()))
    }
}

/// People paste the bare host, the API's root, or a whole endpoint.
fn api_root(path: &str, provider: Provider) -> &str {
    let endpoints = ["/chat/completions", "/messages", "/api/chat", "/models"];
    let path = path.trim_end_matches('/');
    let path = endpoints.iter().find_map(|endpoint| path.strip_suffix(endpoint)).unwrap_or(path);
    match provider {
        Provider::Ollama => path.strip_suffix("/v1").or(path.strip_suffix("/api")).unwrap_or(path),
        _ if path.is_empty() => "/v1",
        _ => path,
    }
}
