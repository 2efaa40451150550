//! HTTP to the proxy.

use gloo::utils::window;
use js_sys::{Date, Uint8Array};
use qpuzzle_core::hardware::{self, Reply, TOKEN_HEADER};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{AbortSignal, Headers, RequestInit, RequestRedirect, Response};

use super::account::Account;
use crate::ui::files::bytes_of;

pub async fn is_proxy_there(proxy: &str) -> bool {
    let reply = fetch(proxy, "proxy", &RequestInit::new()).await;
    matches!(reply, Ok(Reply::Http { body, .. }) if body == b"qpuzzle")
}

pub async fn send(
    account: &Account,
    request: &hardware::Request,
    abort: Option<AbortSignal>,
) -> Result<Reply, JsValue> {
    let headers = Headers::new()?;
    headers.set(TOKEN_HEADER, &account.token)?;
    request.headers.iter().try_for_each(|(name, value)| headers.set(name, value))?;
    let options = RequestInit::new();
    options.set_method(&request.method);
    options.set_headers(&headers);
    options.set_redirect(RequestRedirect::Error);
    options.set_signal(abort.as_ref());
    if !request.body.is_empty() {
        options.set_body(&Uint8Array::from(&request.body[..]));
    }
    let route = format!("dwave/{}/{}", account.region, request.path);
    fetch(&account.proxy, &route, &options).await
}

async fn fetch(proxy: &str, route: &str, options: &RequestInit) -> Result<Reply, JsValue> {
    let address = match proxy.trim().trim_end_matches('/') {
        "" => format!("api/{route}"),
        proxy => format!("{proxy}/api/{route}"),
    };
    let response = JsFuture::from(window().fetch_with_str_and_init(&address, options)).await?;
    let response: Response = response.unchecked_into();
    let header = |name| response.headers().get(name).ok().flatten().unwrap_or_default();
    let body = bytes_of(response.array_buffer()?).await?;
    Ok(Reply::Http {
        status: response.status(),
        content_type: header("content-type"),
        retry_after: seconds_to_wait(&header("retry-after")),
        body,
    })
}

/// `Retry-After` is a number of seconds, or a date.
fn seconds_to_wait(header: &str) -> Option<u32> {
    let until_date = (Date::parse(header) - Date::now()) / 1000.0;
    header.parse().ok().or((until_date > 0.0).then_some(until_date.ceil() as u32))
}
