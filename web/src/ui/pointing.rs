//! Where a pointer is on a picture.

use web_sys::{Element, MouseEvent};

/// The row and column under the pointer, in a grid that is centred in `frame` and as large as fits.
pub fn square_at(
    frame: &Element,
    [rows, columns]: [usize; 2],
    event: &MouseEvent,
) -> Option<[usize; 2]> {
    let area = frame.get_bounding_client_rect();
    let unit = (area.width() / columns as f64).min(area.height() / rows as f64);
    let place = |pointer: i32, centre: f64, squares: usize| {
        let place = (f64::from(pointer) - centre) / unit + squares as f64 / 2.0;
        (0.0..squares as f64).contains(&place).then_some(place as usize)
    };
    Some([
        place(event.client_y(), area.y() + area.height() / 2.0, rows)?,
        place(event.client_x(), area.x() + area.width() / 2.0, columns)?,
    ])
}
