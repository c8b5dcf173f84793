//! The server of the page. It listens on loopback, reads no file and runs no program.

use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use axum::extract::{DefaultBodyLimit, Path, Request, State};
use axum::http::{HeaderValue, StatusCode, Uri, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use tokio::sync::Semaphore;

use crate::api;
use crate::budget::Budget;
use crate::message::say;
use crate::rules::Error;

macro_rules! files {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../web/page/", $name)))),*] };
}

const FILES: &[(&str, &str)] = &files![
    "board.css",
    "editor.js",
    "game.js",
    "help.js",
    "host.js",
    "index.html",
    "link.js",
    "main.js",
    "panels/check.js",
    "panels/code.js",
    "panels/judge.js",
    "panels/pattern.js",
    "panels/solve.js",
    "panels/value.js",
    "params.js",
    "picker.js",
    "play/board.js",
    "play/match.js",
    "play/panel.js",
    "play/places.js",
    "queries.js",
    "state.js",
    "style.css",
    "vendor/lit-html.js",
    "views/canvas.js",
    "views/cells.js",
    "views/layout.js",
    "views/list.js",
    "views/table.js",
    "views/thermograph.js",
    "widgets.js",
    "words.js",
    "words/en.js",
    "words/zh.js"
];
/// Requests that are worked on at once, and that may wait.
const WORKERS: usize = 4;
const QUEUE: usize = 64;
/// The limit of a budget is for each table. Search and the other methods hold a few at once, and the
/// allocator keeps some of what they free.
const TABLES_HELD: usize = 4;
const BODY_BYTES: usize = 256 << 10;
/// While others wait, a request is stopped after this long.
const TURN: Duration = Duration::from_millis(500);

struct Server {
    port: u16,
    time: Duration,
    memory: usize,
    workers: Arc<Semaphore>,
    waiting: AtomicUsize,
}

/// Does something when a request ends, also because the page has abandoned it.
struct Finally<F: FnMut()>(F);

impl<F: FnMut()> Drop for Finally<F> {
    fn drop(&mut self) {
        self.0();
    }
}

/// Refuses a request that another site made, or that names another host.
async fn guard(State(server): State<Arc<Server>>, request: Request, next: Next) -> Response {
    let is_ours = |value: &HeaderValue, scheme: &str| {
        ["127.0.0.1", "localhost"]
            .iter()
            .any(|host| *value == format!("{scheme}{host}:{}", server.port))
    };
    let headers = request.headers();
    if !headers
        .get(header::HOST)
        .is_some_and(|host| is_ours(host, ""))
        || !headers
            .get(header::ORIGIN)
            .is_none_or(|origin| is_ours(origin, "http://"))
    {
        return (
            StatusCode::FORBIDDEN,
            "this server answers only its own page\n",
        )
            .into_response();
    }
    let mut response = next.run(request).await;
    let policy = "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'; form-action 'none'; base-uri 'none'";
    response.headers_mut().insert(
        header::CONTENT_SECURITY_POLICY,
        HeaderValue::from_static(policy),
    );
    response.headers_mut().insert(
        header::X_CONTENT_TYPE_OPTIONS,
        HeaderValue::from_static("nosniff"),
    );
    response
}

async fn file(uri: Uri) -> Response {
    let name = if uri.path() == "/" {
        "index.html"
    } else {
        uri.path().trim_start_matches('/')
    };
    let kind = name
        .rsplit('.')
        .next()
        .filter(|&ending| ending != "js")
        .unwrap_or("javascript");
    match FILES.iter().find(|file| file.0 == name) {
        Some(file) => (
            [(header::CONTENT_TYPE, format!("text/{kind}; charset=utf-8"))],
            file.1,
        )
            .into_response(),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}

async fn ask(
    State(server): State<Arc<Server>>,
    Path(topic): Path<String>,
    Json(request): Json<serde_json::Value>,
) -> Response {
    let is_crowded = server.waiting.fetch_add(1, Relaxed) >= QUEUE;
    let queued = Finally(|| _ = server.waiting.fetch_sub(1, Relaxed));
    let Some(Ok(permit)) = (if is_crowded {
        None
    } else {
        Some(Arc::clone(&server.workers).acquire_owned().await)
    }) else {
        return (StatusCode::SERVICE_UNAVAILABLE, "the server is busy\n").into_response();
    };
    drop(queued);
    let cancel = Arc::new(AtomicBool::new(false));
    let began = Instant::now();
    let _stop = Finally(|| cancel.store(true, Relaxed));
    let budget = Budget::unlimited()
        .within(server.time)
        .with_memory(server.memory / WORKERS / TABLES_HELD)
        .with_threads(1)
        .with_cancel(Arc::clone(&cancel));
    let mut work = tokio::task::spawn_blocking(move || {
        (api::respond(&topic, &request, &budget), drop(permit)).0
    });
    loop {
        match tokio::time::timeout(Duration::from_millis(50), &mut work).await {
            Ok(Ok(Some(answer))) => return Json(answer).into_response(),
            Ok(Ok(None)) => return StatusCode::NOT_FOUND.into_response(),
            Ok(Err(_)) => return StatusCode::INTERNAL_SERVER_ERROR.into_response(),
            Err(_) => {
                _ = cancel.fetch_or(
                    began.elapsed() > TURN && server.waiting.load(Relaxed) > 0,
                    Relaxed,
                )
            }
        }
    }
}

/// Serves until the process is stopped. `seconds` is for each request, and `memory` for all of them together.
pub(crate) fn serve(
    port: u16,
    seconds: Option<f64>,
    memory: Option<usize>,
    out: &mut dyn Write,
) -> Result<(), Error> {
    let run = async {
        let listener = tokio::net::TcpListener::bind(("127.0.0.1", port)).await?;
        let port = listener.local_addr()?.port();
        let time = Duration::from_secs_f64(seconds.unwrap_or(10.0));
        let workers = Arc::new(Semaphore::new(WORKERS));
        let server = Arc::new(Server {
            port,
            time,
            memory: memory.unwrap_or(2 << 30),
            workers,
            waiting: AtomicUsize::new(0),
        });
        let routes = Router::new()
            .route("/api/{topic}", post(ask))
            .fallback(get(file))
            .layer(DefaultBodyLimit::max(BODY_BYTES));
        writeln!(out, "http://127.0.0.1:{port}/").and_then(|()| out.flush())?;
        axum::serve(
            listener,
            routes
                .layer(middleware::from_fn_with_state(Arc::clone(&server), guard))
                .with_state(server),
        )
        .await
    };
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        // Each further thread would keep freed memory of its own.
        .max_blocking_threads(WORKERS)
        .thread_stack_size(16 << 20)
        .build();
    runtime
        .and_then(|runtime| runtime.block_on(run))
        .map_err(|error| {
            Error::new(say!(
                "cannot-serve",
                port,
                error = crate::cli::cause(&error)
            ))
            .help(say!("choose-another-port"))
        })
}
