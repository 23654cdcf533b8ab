// Drops a file on the viewer as a file manager does, by the XDND protocol: freedesktop.org/wiki/Specifications/XDND.
#include "viewer/desk.h"

#include <X11/Xlib.h>

#define XDND_VERSION 5L

static Window find_viewer(Display *display)
{
    Window root, parent, *children, found = None;
    unsigned count;
    assert_true(XQueryTree(display, DefaultRootWindow(display), &root, &parent, &children, &count));
    for (unsigned i = 0; i < count; i++) {
        XWindowAttributes attributes;
        if (XGetWindowAttributes(display, children[i], &attributes) && attributes.map_state == IsViewable)
            found = children[i];
    }
    XFree(children);
    assert_true(found != None);
    return found;
}

static void send_message(Display *display, Window to, const char *type, const long data[5])
{
    XEvent event = {
        .xclient = {
            .type = ClientMessage, .window = to, .message_type = XInternAtom(display, type, False), .format = 32}};
    memcpy(event.xclient.data.l, data, sizeof event.xclient.data.l);
    XSendEvent(display, to, False, NoEventMask, &event);
}

void drop_file(const char *path)
{
    Display *display = XOpenDisplay(NULL);
    assert_non_null(display);
    Window target = find_viewer(display),
           source = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
    Atom uri_list = XInternAtom(display, "text/uri-list", False), copy = XInternAtom(display, "XdndActionCopy", False);
    XSetSelectionOwner(display, XInternAtom(display, "XdndSelection", False), source, CurrentTime);
    send_message(display, target, "XdndEnter", (long[5]){(long)source, XDND_VERSION << 24, (long)uri_list});
    send_message(display, target, "XdndDrop", (long[5]){(long)source, 0, CurrentTime, 0, (long)copy});
    XEvent event;
    WAIT_UNTIL(XCheckTypedEvent(display, SelectionRequest, &event));
    XSelectionRequestEvent request = event.xselectionrequest;
    char uri[1024];
    int length = snprintf(uri, sizeof uri, "file://%s\r\n", path);
    XChangeProperty(display, request.requestor, request.property, uri_list, 8, PropModeReplace, (unsigned char *)uri,
                    length);
    event.xselection = (XSelectionEvent){.type = SelectionNotify,
                                         .requestor = request.requestor,
                                         .selection = request.selection,
                                         .target = request.target,
                                         .property = request.property,
                                         .time = request.time};
    XSendEvent(display, request.requestor, False, NoEventMask, &event);
    // The source must outlive the viewer's last message, XdndFinished.
    WAIT_UNTIL(XCheckTypedEvent(display, ClientMessage, &event));
    XCloseDisplay(display);
}
