//! Reading bytes, and saving text and pictures to the user's disk.

use gloo::timers::callback::Timeout;
use gloo::utils::document;
use js_sys::{Array, Promise, Uint8Array};
use qpuzzle_figures::Figure;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{
    Blob, BlobPropertyBag, CanvasRenderingContext2d, HtmlAnchorElement, HtmlCanvasElement,
    HtmlImageElement, Url,
};

/// Browsers refuse a canvas much larger than this on a side.
const MAX_PNG_SIDE: f64 = 8000.0;

/// Waits for what `array_buffer` promises of a file or a response.
pub async fn bytes_of(buffer: Promise) -> Result<Vec<u8>, JsValue> {
    Ok(Uint8Array::new(&JsFuture::from(buffer).await?).to_vec())
}

fn address_of(text: &str, media_type: &str) -> Result<String, JsValue> {
    let options = BlobPropertyBag::new();
    options.set_type(media_type);
    let blob = Blob::new_with_str_sequence_and_options(&Array::of1(&text.into()), &options)?;
    let address = Url::create_object_url_with_blob(&blob)?;
    let spent = address.clone();
    Timeout::new(60_000, move || drop(Url::revoke_object_url(&spent))).forget();
    Ok(address)
}

fn download(name: &str, address: &str) -> Result<(), JsValue> {
    let link: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
    link.set_href(address);
    link.set_download(name);
    link.click();
    Ok(())
}

pub fn save_text(name: &str, text: &str) {
    let _ =
        address_of(text, "application/octet-stream").and_then(|address| download(name, &address));
}

pub fn save_canvas(name: &str, canvas: &HtmlCanvasElement) {
    let _ = canvas.to_data_url().and_then(|address| download(name, &address));
}

pub fn context_of(canvas: &HtmlCanvasElement) -> Option<CanvasRenderingContext2d> {
    Some(canvas.get_context("2d").ok()??.unchecked_into())
}

pub fn save_png(name: String, figure: Figure) {
    let paint = async move {
        let image = HtmlImageElement::new()?;
        image.set_src(&address_of(&figure.to_svg(""), "image/svg+xml")?);
        JsFuture::from(image.decode()).await?;
        let scale = (MAX_PNG_SIDE / figure.size[0].max(figure.size[1])).min(3.0);
        let [width, height] = figure.size.map(|side| side * scale);
        let canvas: HtmlCanvasElement = document().create_element("canvas")?.unchecked_into();
        canvas.set_width(width as u32);
        canvas.set_height(height as u32);
        context_of(&canvas)
            .ok_or(JsValue::NULL)?
            .draw_image_with_html_image_element_and_dw_and_dh(&image, 0.0, 0.0, width, height)?;
        save_canvas(&name, &canvas);
        Ok::<(), JsValue>(())
    };
    spawn_local(async move { drop(paint.await) });
}
