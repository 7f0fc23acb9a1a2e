/* The HTML page as the build puts it together from report/page/. */
#ifndef CLT_REPORT_HTML_PAGE_H
#define CLT_REPORT_HTML_PAGE_H

extern const char clt_page[];

/* Where in the page the data goes. */
#define CLT_PAGE_DATA_SLOT "<!-- data -->"

#endif
