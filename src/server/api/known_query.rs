//! Refuses a query parameter that the route's OpenAPI operation does not list.

use std::collections::HashMap;

use axum::extract::{MatchedPath, Request};
use axum::http::Method;
use utoipa::openapi::path::{Operation, ParameterIn};
use utoipa::openapi::{OpenApi, RefOr};

use super::extract::Query;
use crate::error::Error;
use crate::rules::quoted;

/// Health probes accept any query. Monitors add parameters to bypass caches, and a failed probe takes a server out of
/// service.
pub(crate) const PROBES: [&str; 2] = ["/healthz", "/readyz"];

/// The names that each route takes, by method and path.
#[derive(Default)]
pub(crate) struct Parameters(HashMap<(Method, String), Vec<String>>);

impl Parameters {
    pub(super) fn of(api: &OpenApi) -> Self {
        let mut names = HashMap::new();
        for (path, item) in api.paths.paths.iter().filter(|(path, _)| !PROBES.contains(&path.as_str())) {
            for (method, operation) in [
                (Method::GET, &item.get),
                (Method::HEAD, &item.get),
                (Method::POST, &item.post),
                (Method::PATCH, &item.patch),
                (Method::DELETE, &item.delete),
            ] {
                names.extend(operation.as_ref().map(|operation| ((method, path.clone()), query_names(operation))));
            }
        }
        Self(names)
    }

    pub(crate) fn check(&self, request: &Request) -> Result<(), Error> {
        let path = request.uri().query().and(request.extensions().get::<MatchedPath>());
        let route = path.map(|path| (request.method().clone(), path.as_str().to_owned()));
        let Some(known) = route.and_then(|route| self.0.get(&route)) else { return Ok(()) };
        let Query::<Vec<(String, String)>>(sent) = Query::read(request.uri())?;
        let Some((unknown, _)) = sent.iter().find(|(name, _)| !known.contains(name)) else { return Ok(()) };
        let takes = if known.is_empty() { "none".into() } else { known.join(", ") };
        Err(Error::invalid(format!("the query parameter {} is unknown; this route takes {takes}", quoted(unknown))))
    }
}

fn query_names(operation: &Operation) -> Vec<String> {
    let parameters = operation.parameters.iter().flatten();
    let in_query = parameters.filter_map(|parameter| match parameter {
        RefOr::T(parameter) if parameter.parameter_in == ParameterIn::Query => Some(parameter.name.clone()),
        _ => None,
    });
    in_query.collect()
}
