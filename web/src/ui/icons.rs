//! Icons, each a path in a square of 24.

#[derive(Clone, Copy)]
pub struct Icon(pub(super) &'static str);

pub const BACK: Icon = Icon("M15 6l-6 6 6 6");
pub const FORWARD: Icon = Icon("M9 6l6 6-6 6");
pub const PLAY: Icon = Icon("M8 5.5v13l10-6.5z");
pub const PAUSE: Icon = Icon("M9 6v12M15 6v12");
pub const PLUS: Icon = Icon("M6 12h12M12 6v12");
pub const MINUS: Icon = Icon("M6 12h12");
pub const CLOSE: Icon = Icon("M6 6l12 12M18 6 6 18");
pub const SAVE: Icon = Icon("M12 4v11m-4-4 4 4 4-4M5 19h14");
pub const TURN: Icon = Icon("M19 12a7 7 0 1 1-2.5-5.4M17 3v4h-4");
pub const FLIP: Icon = Icon("M12 4v16M9 7 4 17h5zM15 7l5 10h-5z");
pub const BIN: Icon = Icon("M6 7h12M10 4h4M7.5 7l1 13h7l1-13");
pub const UNDO: Icon = Icon("M9 6 5 10l4 4M5 10h9a4.5 4.5 0 0 1 0 9h-3");
pub const REDO: Icon = Icon("M15 6l4 4-4 4M19 10h-9a4.5 4.5 0 0 0 0 9h3");
pub const PENCIL: Icon = Icon("M5 19l1-4L16 5l3 3L9 18zM14 7l3 3");
pub const SLIDERS: Icon = Icon("M4 8h16M4 16h16M9 5v6M15 13v6");
pub const MENU: Icon = Icon("M5 7h14M5 12h14M5 17h14");
