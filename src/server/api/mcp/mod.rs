//! The Model Context Protocol, through which a language model plays. rmcp speaks the protocol, over HTTP or over
//! standard input and output.

mod handle;
mod report;
mod tools;

use std::sync::{Arc, LazyLock};

use axum::body::Body;
use axum::extract::Request;
use axum::http::{HeaderMap, Method};
use axum::response::IntoResponse;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, Implementation, ListToolsResult, PaginatedRequestParams,
    ServerCapabilities, ServerConfig, Tool,
};
use rmcp::service::{RequestContext, ServerInitializeError};
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};
use rmcp::{ErrorData, RoleServer, ServerHandler};

use self::tools::Tools;
use super::State;
use super::auth::MayAnalyse;
use super::body::{self, Incoming};
use super::respond::Answer;
use crate::rules::quoted;
use crate::server::session::{Caller, Service};

const INSTRUCTIONS: &str = "Counterplay is a referee, an opponent and a coach for tic-tac-toe, gomoku and Nim. Start \
    with new_game or puzzle, and pass the handle from that result to the other tools. Trust the board in each result \
    over your own memory of it.";

static LIST: LazyLock<Vec<Tool>> =
    LazyLock::new(|| serde_json::from_str(include_str!("tools.json")).expect("tools.json is a list of tools"));

impl ServerHandler for Tools {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new(env!("CARGO_PKG_NAME"), env!("CARGO_PKG_VERSION")))
            .with_instructions(INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(LIST.clone()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let arguments = serde_json::Value::from(request.arguments.unwrap_or_default()).to_string();
        // rmcp lets a cancelled call run on. Dropping the call stops its search.
        match context.ct.run_until_cancelled(Box::pin(self.call(&request.name, &arguments))).await {
            Some(Some(result)) => Ok(result.into()),
            Some(None) => {
                let names: Vec<&str> = LIST.iter().map(|tool| &*tool.name).collect();
                let detail = format!("the tool {} is unknown; use {}", quoted(&request.name), names.join(", "));
                Err(ErrorData::invalid_params(detail, None))
            }
            None => Err(ErrorData::internal_error("the call was cancelled", None)),
        }
    }
}

/// Answers one message of Streamable HTTP. There is no session, so any replica can answer any message.
pub(super) async fn answer(app: State, _: MayAnalyse, caller: Caller, headers: HeaderMap, message: Incoming) -> Answer {
    let message = message.collect(body::JSON).await?;
    let mut request = Request::new(Body::from(body::json_text(&message)?.into_owned()));
    *request.method_mut() = Method::POST;
    *request.headers_mut() = headers;

    // By default rmcp serves only the host `localhost`. `Origin` has been checked already, as for every write.
    let config = StreamableHttpServerConfig::default().disable_allowed_hosts();
    let config = config.with_legacy_session_mode(false).with_json_response(true);
    let tools = Tools::new(Arc::clone(&app.service), caller);
    let transport =
        StreamableHttpService::new(move || Ok(tools.clone()), Arc::<NeverSessionManager>::default(), config);
    Ok(transport.handle(request).await.into_response())
}

/// Serves one client on standard input and output, until it closes the input.
pub(crate) async fn serve_stdio(service: Arc<Service>, caller: Caller) -> Result<(), Box<dyn std::error::Error>> {
    match rmcp::serve_server(Tools::new(service, caller), rmcp::transport::stdio()).await {
        Ok(running) => Ok(running.waiting().await.map(drop)?),
        Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
        // This error would quote the message, which may hold a handle.
        Err(ServerInitializeError::ExpectedInitializeRequest(_)) => {
            Err("the client did not begin with `initialize`; start this command from an MCP client".into())
        }
        Err(error) => Err(error.into()),
    }
}
